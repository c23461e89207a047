import { expect, test } from "vitest";
import { stringify } from "yaml";
import { findGates } from "../src/checks/find-gates.js";
import { type Files, listingOf, profileOf } from "./project.js";

const scripts = { lint: "eslint .", tidy: "node tidy.js", ship: "node ship.js", test: "node --test" };

function fromCi(files: Files) {
  const listing = listingOf({
    "package.json": { scripts },
    "tidy.js": "",
    "ship.js": "",
    "latest.js": "",
    "check-release-notes.js": "",
    ...files,
  });
  const { gates, leftOut } = findGates(
    { checkout: "/repo", listing },
    [{ root: "", profile: profileOf("node-test") }],
    {},
  );
  const own = gates.filter(({ name }) => name.startsWith("CI: "));
  return { gates: own, runs: own.map(({ argv }) => argv.at(-1)), leftOut };
}

const workflow = (job: object, on: unknown = ["pull_request"]): Files => ({
  ".github/workflows/ci.yml": stringify({ on, jobs: { ci: { "runs-on": "ubuntu-latest", ...job } } }),
});
const steps = (...runs: (string | object)[]) => ({
  steps: runs.map((run) => (typeof run === "string" ? { run } : run)),
});
const TIDY = "npm run tidy";

test.each<[string, Files, string[]]>([
  ["a script of the project's", workflow(steps(TIDY)), [TIDY]],
  ["a known checker", workflow(steps("npx biome ci .")), ["npx biome ci ."]],
  ["a check in the shell's own words", workflow(steps("! git grep TODO", "ls")), ["! git grep TODO || exit"]],
  ["nothing that is a gate already", workflow(steps("npm ci", "npm run lint", "npm test")), []],
  ["the checks of a step, without its install or upload", workflow(steps(`npm ci\n${TIDY} && npm publish`)), [TIDY]],
  ["a push to any branch", workflow(steps(TIDY), "push"), [TIDY]],
  ["nothing for a push to main", workflow(steps(TIDY), { push: { branches: ["main"] } }), []],
  ["nothing for a tag", workflow(steps(TIDY), { push: { tags: ["v*"] } }), []],
  ["nothing for a closed pull request", workflow(steps(TIDY), { pull_request: { types: ["closed"] } }), []],
  ["nothing that may fail", workflow(steps({ run: TIDY, "continue-on-error": true })), []],
  ["nothing for main alone", workflow(steps({ run: TIDY, if: "github.ref == 'refs/heads/main'" })), []],
  ["nothing on Windows", workflow({ "runs-on": "windows-latest", ...steps(TIDY) }), []],
  ["no script that is named for shipping", workflow(steps("npm run ship")), []],
  ["no step that is named for deploying", workflow(steps({ name: "Deploy a preview", run: TIDY })), []],
  ["no unknown program that has a secret", workflow(steps({ run: TIDY, env: { KEY: "${{ secrets.KEY }}" } })), []],
  ["only known checkers in an environment", workflow({ environment: "staging", ...steps(TIDY, "tsc") }), ["tsc"]],
  [
    "a matrix's first value",
    workflow({ strategy: { matrix: { in: ["a", "b"] } }, ...steps("tsc -p ${{ matrix.in }}") }),
    ["tsc -p a"],
  ],
  [
    "a program of the environment, without installing again",
    workflow(steps("uv run --locked mypy src")),
    ["'mypy' 'src'"],
  ],
  [
    "the first of two that differ in a version",
    workflow(steps("mvn test -Drelease=8", "mvn test -Drelease=11")),
    ["mvn test -Drelease=8"],
  ],
  [
    "a known tool in a step that also uploads",
    workflow(steps({ name: "Lint and upload", run: "tsc\ncodecov" })),
    ["tsc"],
  ],
  ["a check of a release's notes", workflow(steps("node check-release-notes.js")), ["node check-release-notes.js"]],
  [
    "a pipeline as bash does",
    workflow(steps({ shell: "bash", run: "tsc | tee $GITHUB_STEP_SUMMARY" })),
    ["set -o pipefail\ntsc | tee $GITHUB_STEP_SUMMARY"],
  ],
  [
    "a formatter before the diff that judges it",
    workflow(steps("gofmt -w .", "git diff --exit-code")),
    ["gofmt -w .\ngit diff --exit-code"],
  ],
  ["no diff of what is not run", workflow(steps("protoc a.proto", "git diff --exit-code")), []],
  [
    "a gate again where CI gives it variables",
    workflow(steps({ run: "npm test", env: { TZ: "Asia/Tokyo" } })),
    ["npm test"],
  ],
  [
    "no gate again for CI's own variables",
    workflow(steps({ run: "npm test", env: { CI: true, NODE_VERSION: 20 } })),
    [],
  ],
  [
    "no Makefile target that needs a deployment",
    { ...workflow(steps("make all")), Makefile: "all: deploy\n\ttsc\ndeploy:\n\t./up\n" },
    [],
  ],
  [
    "no program with no ending that ships",
    { ...workflow(steps("script/cibuild")), "script/cibuild": "#!/bin/sh\ntsc\nnode ship.js\n" },
    [],
  ],
  [
    "no unknown program, however deep, in an environment",
    { ...workflow({ environment: "live", ...steps("node latest.js", "./prod.sh") }), "prod.sh": "tsc\nnode tidy.js\n" },
    [],
  ],
  [
    "no unknown program of a workflow that deploys",
    { ".github/workflows/deploy.yml": stringify({ on: "push", jobs: { site: steps(TIDY) } }) },
    [],
  ],
  [
    "no unknown program of an action that deploys",
    {
      ...workflow(steps({ name: "Deploy", uses: "./.github/a" })),
      ".github/a/action.yml": stringify({ runs: steps(TIDY) }),
    },
    [],
  ],
  ["a Makefile's check", { ...workflow(steps("make vet")), Makefile: "vet:\n\tgo vet ./...\n" }, ["make vet"]],
  [
    "no Makefile target that pushes",
    { ...workflow(steps("make all")), Makefile: "all:\n\tgo vet\n\tdocker push x\n" },
    [],
  ],
  ["no shell program that uploads", { ...workflow(steps("./ci.sh")), "ci.sh": "tsc\naws s3 sync . s3://x\n" }, []],
  [
    "the repository's own action",
    { ...workflow(steps({ uses: "./.github/check" })), ".github/check/action.yml": stringify({ runs: steps(TIDY) }) },
    [TIDY],
  ],
  [
    "the repository's own reusable workflow",
    {
      ...workflow({ uses: "./.github/workflows/inner.yml" }),
      ".github/workflows/inner.yml": stringify({ on: "workflow_call", jobs: { inner: steps(TIDY) } }),
    },
    [TIDY],
  ],
  [
    "a workflow that was saved on Windows",
    {
      ".github/workflows/ci.yml": `\uFEFFon: [pull_request]\r\njobs:\r\n  ci:\r\n    steps:\r\n      - run: |\r\n          ${TIDY}\r\n`,
    },
    [TIDY],
  ],
])("GitHub: Brunch runs %s", (_, files, runs) => {
  expect(fromCi(files).runs).toEqual(runs);
});

test("a step keeps its folder and its plain variables, and CI's tests wait for delivery", () => {
  const step = { run: "tsc\nnpx jest", "working-directory": "./web", env: { STRICT: 1, REF: "${{ github.ref }}" } };
  const { gates } = fromCi(workflow(steps(step)));
  expect(gates.map(({ name, cwd, last }) => [name, cwd, last])).toEqual([
    ["CI: tsc", "web", undefined],
    ["CI: npx jest", "web", true],
  ]);
  expect(gates[0]?.env).toMatchObject({ STRICT: "1" });
  expect(gates[0]?.env).not.toHaveProperty("REF");
});

test("a check that makes its own environment gets the network, and waits for delivery", () => {
  expect(fromCi(workflow(steps("python -m tox -e isort,lint"))).gates).toMatchObject([{ online: true, last: true }]);
});

test.each<[Files, RegExp]>([
  [workflow(steps("tox -e lint,other")), /^tox -e lint,other .*not known to be a check/],
  [workflow(steps("tsc -p ${{ inputs.config }}")), /a value that only CI has/],
  [workflow({ services: { db: {} }, ...steps("npx jest") }), /the services that CI starts/],
  [workflow({ uses: "other/repo/.github/workflows/ci.yml@v1" }), /a workflow of another repository/],
  [{ ".github/workflows/ci.yml": "on: [" }, /does not parse/],
  [{ ".gitlab-ci.yml": "include: [{ template: Security.yml }]" }, /^Security\.yml .*included from elsewhere/],
])("a check that cannot be run here is named, with the reason: %#", (files, reason) => {
  expect(fromCi(files)).toMatchObject({ runs: [], leftOut: [expect.stringMatching(reason)] });
});

test("what only prints, or only gathers coverage, is not named as a check", () => {
  const lines = ['echo "$(node -v)"', "V=$(grep node .tool-versions | awk '{print $2}')", "coverage combine"];
  expect(fromCi(workflow(steps(...lines)))).toMatchObject({ runs: [], leftOut: [] });
});

test.each<[string, string, string[]]>([
  ["a job's script", `tidy: { script: [npm ci, ${TIDY}] }`, [TIDY]],
  ["what it extends", `.base: { script: [${TIDY}] }\ntidy: { extends: .base }`, [TIDY]],
  ["what it merges", `.base: &base { script: [${TIDY}] }\ntidy: { <<: *base }`, [TIDY]],
  ["what it refers to", `.base: { script: [${TIDY}] }\ntidy:\n  script:\n    - !reference [.base, script]`, [TIDY]],
  ["what it includes", "include: [{ local: /ci/more.yml }]", ["tsc"]],
  ["no hidden job", `.tidy: { script: [${TIDY}] }`, []],
  ["no manual job", `tidy: { script: [${TIDY}], when: manual }`, []],
  ["no job that may fail", `tidy: { script: [${TIDY}], allow_failure: true }`, []],
  ["no job for tags", `tidy: { script: [${TIDY}], rules: [{ if: $CI_COMMIT_TAG }] }`, []],
  ["no job for main alone", `tidy: { script: [${TIDY}], only: [main] }`, []],
  [
    "no job that deploys",
    `tidy: { script: [${TIDY}], stage: deploy }\nb: { script: [node tidy.js], environment: live }`,
    [],
  ],
])("GitLab: Brunch runs %s", (_, pipeline, runs) => {
  expect(fromCi({ ".gitlab-ci.yml": pipeline, "ci/more.yml": "types: { script: tsc }" }).runs).toEqual(runs);
});

test.each<[string, object, string[]]>([
  ["a job that is named for it", { name: "Binary wheels", ...steps("node tidy.js") }, []],
  ["a job that uses a packager", steps("node tidy.js", { uses: "pypa/cibuildwheel@v3" }), []],
  ["a step that is named for it", steps({ name: "Package", run: "node tidy.js" }), []],
  ["a command that packs", steps("python -m build", "npm pack"), []],
  [
    "its checks",
    { name: "Wheels", ...steps("tsc", "node check-release-notes.js") },
    ["tsc", "node check-release-notes.js"],
  ],
  ["a job that tests the package", { name: "Test the package", ...steps("node tidy.js") }, ["node tidy.js"]],
])("packaging is no check: %s", (_, job, runs) => {
  expect(fromCi(workflow(job))).toMatchObject({ runs, leftOut: [] });
});
