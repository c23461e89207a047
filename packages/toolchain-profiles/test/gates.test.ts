import { expect, test } from "vitest";
import { type CommandKind, gravest, kindsOf } from "../src/checks/command-kind.js";
import { makeRun } from "../src/checks/makefile.js";
import { sourcesOfChecks } from "../src/checks/check-sources.js";
import { findGates } from "../src/checks/find-gates.js";
import { contextOf, type Files, listingOf, profileOf } from "./project.js";

const found = (files: Files, settings = {}) =>
  findGates(
    { checkout: "/repo", listing: listingOf(files) },
    [{ root: "", profile: profileOf("node-test") }],
    settings,
  );
const checksOf = (files: Files) => found(files).gates.flatMap(({ name, isTestCommand }) => (isTestCommand ? [] : name));

test.each<[string, CommandKind]>([
  ["tsc --noEmit", "check"],
  ["npx --no -p typescript tsc", "check"],
  ["pnpm biome ci .", "check"],
  ["uv run --group typing mypy src", "check"],
  ["cargo fmt --all -- --check", "check"],
  ["git diff --exit-code", "check"],
  ["./gradlew spotlessCheck", "check"],
  ["prettier --write .", "rewrite"],
  ["cargo fmt", "rewrite"],
  ["tsc -w", "endless"],
  ["vitest --watch", "endless"],
  ["NODE_ENV=test c8 mocha", "tests"],
  ["python3 -m pytest -q", "tests"],
  ["mvn -B verify", "tests"],
  ["mvn -B package -DskipTests", "build"],
  ["vite build", "build"],
  ["pnpm install --frozen-lockfile", "install"],
  ["npm publish --dry-run", "outward"],
  ["pnpm -r publish", "outward"],
  ["npx wrangler deploy", "outward"],
  ["cargo publish", "outward"],
  ["mvn -B deploy", "outward"],
  ["mvn -B package docker:push", "outward"],
  ["mvn verify -P release", "outward"],
  ["./gradlew build artifactoryPublish", "outward"],
  ["./gradlew :app:anything", "unknown"],
  ["mvn clean test -D maven.compiler.release=8", "tests"],
  ["git push origin main", "outward"],
  ["curl -X POST example.test", "outward"],
  ["rm -rf dist", "files"],
  ["node -v", "plumbing"],
  ["node scripts/anything.js", "unknown"],
])("`%s` is of the kind %s", (line, kind) => {
  expect(gravest(kindsOf(line.split(" ")))).toBe(kind);
});

test.each<[string, Record<string, string>, string[]]>([
  [
    "by name",
    { "check:types": "node a.js", "types:check": "node b.js", "test:lint": "node c.js" },
    ["check:types", "types:check", "test:lint"],
  ],
  ["by what it runs", { style: "biome ci ." }, ["style"]],
  ["in the shell's own words", { lint: "! grep -r TODO src", check: "echo none" }, ["lint"]],
  ["the build, first", { lint: "eslint .", build: "tsc && tsup" }, ["build", "lint"]],
  [
    "once, through the script that calls the rest",
    { lint: "eslint .", types: "tsc", check: "npm run lint && npm run types" },
    ["check"],
  ],
  ["beside the runner", { test: "xo && node --test && node own.js" }, ["test: xo", "test: node own.js"]],
  ["without what publishes", { check: "tsc && npm publish" }, ["check: tsc"]],
  ["but not one that mends", { "lint:fix": "eslint --fix .", format: "prettier --write ." }, []],
  ["but not one that never ends", { "check:watch": "tsc -w", dev: "vite" }, []],
  ["but not a release", { "release:check": "node a.js", prepublishOnly: "tsc" }, []],
])("a script is a gate %s", (_, scripts, gates) => {
  expect(checksOf({ "package.json": { scripts } })).toEqual(gates);
});

test("a member's checks count, unless the root's script runs them", () => {
  const files = (scripts: object): Files => ({
    "package.json": { workspaces: ["packages/*"], scripts },
    "packages/a/package.json": { name: "a", scripts: { lint: "eslint .", types: "tsc" } },
  });
  expect(checksOf(files({}))).toEqual(["lint (packages/a)", "types (packages/a)"]);
  expect(checksOf(files({ lint: "npm run lint --workspaces" }))).toEqual(["lint", "types (packages/a)"]);
});

test("a tsconfig.json is checked where no script does that", () => {
  const files = (scripts: object): Files => ({
    "package.json": { scripts, devDependencies: { typescript: "5" } },
    "tsconfig.json": {},
    "src/a.ts": "",
  });
  expect(checksOf(files({}))).toEqual(["typecheck"]);
  expect(checksOf(files({ build: "tsc" }))).toEqual(["build"]);
});

test("a chain has a part for each command, in its own folder", () => {
  const scripts = { lint: "eslint . && cd web && tsc", test: "node --test && tsd" };
  const { gates } = found({ "package.json": { scripts } });
  expect(gates.map(({ name, parts }) => [name, ...parts.map((part) => part.name)])).toEqual([
    ["lint", "eslint .", "tsc in web"],
    ["test: tsd"],
    ["npm run test", "node --test", "tsd"],
  ]);
});

test("a test command that also publishes is not run, and that is said", () => {
  const { gates, leftOut } = found({ "package.json": { scripts: { test: "node --test && codecov" } } });
  expect(gates).toEqual([]);
  expect(leftOut).toEqual([expect.stringContaining("npm run test: it also publishes")]);
});

test("settings replace the gates and the test command, each by itself", () => {
  const files = { "package.json": { scripts: { lint: "eslint .", test: "node --test" } } };
  const names = (settings: object) => found(files, settings).gates.map(({ name }) => name);
  expect(names({ gates: [] })).toEqual(["npm run test"]);
  expect(names({ extraGates: [{ name: "own", run: ["./own"] }] })).toEqual(["lint", "own", "npm run test"]);
  expect(names({ test: false })).toEqual(["lint"]);
  expect(names({ gates: [{ name: "own", run: ["./own"] }], test: ["make", "unit"] })).toEqual(["own", "make unit"]);
});

test("the files and scripts that a check runs are its sources, and the product is not", () => {
  const files = {
    "package.json": { scripts: { lint: "npm run tidy", tidy: "node tools/tidy.js && node src/cli.js --help" } },
    "tools/tidy.js": "",
    "src/cli.js": "",
    ".github/workflows/ci.yml": "on: push",
  };
  expect(sourcesOfChecks(listingOf(files), found(files).gates)).toMatchObject({
    files: [".github/workflows/ci.yml", "tools/tidy.js"],
    scripts: new Map([["package.json", expect.arrayContaining(["lint", "tidy"])]]),
  });
});

test("a program that a Makefile's check runs is a source, and the package's own command is not", () => {
  const listing = listingOf({
    "package.json": { bin: { app: "run.js" } },
    Makefile: "lint:\n\tnode tools/lint.js\n\tnode run.js x\n\tnode bin/app.js x\n",
    "tools/lint.js": "",
    "run.js": "",
    "bin/app.js": "",
  });
  expect(sourcesOfChecks(listing, [{ argv: ["make", "lint"], cwd: "" }]).files).toEqual(["Makefile", "tools/lint.js"]);
});

test("a build that tests need is run without the deployment that follows it", () => {
  const scripts = {
    pretest: "npm run build",
    build: "tsup",
    postbuild: "npm run deploy",
    deploy: "node up.js",
    test: "node --test",
  };
  const commands = profileOf("node-test").toolchain.build(contextOf({ "package.json": { scripts } }));
  expect(commands.map(({ argv }) => argv.at(-1))).toEqual(["tsup"]);
});

test("a Makefile's target is its prerequisites' lines and then its own", () => {
  const makefile =
    "GO ?= go\r\nall: vet\r\n\t@$(GO) build \\\r\n\t ./...\r\nvet: all # a ring\r\n\t-${GO} vet $$PKG\r\n";
  expect(makeRun(makefile, [])).toEqual({ targets: ["all", "vet"], lines: ["go vet $PKG", "go build  ./..."] });
  expect(makeRun(makefile, ["missing"])).toBeUndefined();
});
