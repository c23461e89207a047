import { existsSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import type { Proposal } from "../src/index.js";
import { BASE_FILES, branchOf, codeFor, planOf, project, refusal, sliceOf, testsFor } from "./project.js";

const plan = planOf([sliceOf("a")]);

/** The findings of a refusal that must have come before anything was run or written. */
async function refusedAtOnce(app: ReturnType<typeof project>, run: ReturnType<typeof app.cook>, kind = "input") {
  const error = await refusal(run);
  expect(error.kind).toBe(kind);
  expect(existsSync(path.join(app.dir, ".git/brunch"))).toBe(false);
  return error.findings;
}

test("faults in the plan, the settings and the options come at once, each with its place", async () => {
  const app = project({
    "plan.yaml":
      "epics: [{ id: e, summary: E }]\nslices:\n  - id: a\n    epic_id: e\n    definition: A\n    dependson: []\n",
    "brunch.yaml": "verify:\n  landing: some\n",
  });
  const findings = await refusedAtOnce(app, app.start(undefined, { jobs: 0 }));

  expect(findings).toMatchObject([
    { code: "slice-missing-verification", line: 3 },
    { file: path.join(app.dir, "plan.yaml"), line: 6, column: 5, hint: expect.stringContaining("depends_on") },
    { file: path.join(app.dir, "brunch.yaml"), line: 2, column: 12 },
    { code: "bad-option" },
  ]);
});

test.each([
  ["setup: npm ci && npm run build\n", "bad-command"],
  ["copy: [../secrets]\n", "unsafe-path"],
  ["copy: [.env.test]\n", "missing-file"],
  ["protect: ['!src/**']\n", "negated-glob"],
  ["projects: [{ root: a, profile: node-test }, { root: a/, profile: node-vitest }]\n", "duplicate-project"],
])("the settings %j are refused as %s", async (settings, code) => {
  const app = project({ "brunch.yaml": settings });
  expect(await refusedAtOnce(app, app.cook(plan))).toContainEqual(expect.objectContaining({ code, line: 1 }));
});

test("settings saved on Windows read like clean ones", async () => {
  const app = project({ "brunch.yaml": "\uFEFF# Ours\r\ngates:\r\n  - name: version\r\n    run: node --version\r\n" });
  let proposal: Proposal | undefined;
  await refusedAtOnce(app, app.cook(plan, {}, { approve: (given) => ((proposal = given), false) }));

  expect(proposal!.commands).toEqual([
    { purpose: "tests", argv: ["node", "--test"], cwd: "" },
    { purpose: "gate version", argv: ["node", "--version"], cwd: "" },
    { purpose: "test command", argv: ["npm", "run", "--silent", "test"], cwd: "" },
  ]);
});

test("a folder that is no repository, has no commits or has no plan is named as such", async () => {
  const app = project({}, { base: {} });
  const code = async (run: ReturnType<typeof app.cook>) => (await refusedAtOnce(app, run))[0]!.code;

  expect(await code(app.cook(plan))).toBe("no-commits");
  expect(await code(app.cook(plan, {}, { dir: app.env.HOME }))).toBe("not-a-repository");
  expect(await code(app.cook(plan, {}, { dir: path.join(app.dir, "gone") }))).toBe("no-such-folder");
  expect(await code(app.start(undefined, {}))).toBe("no-plan");
});

test("a branch named cook is found before the work and not after it", async () => {
  const app = project();
  app.git("branch", "cook");
  expect(await refusedAtOnce(app, app.cook(plan))).toMatchObject([{ code: "branch-in-the-way" }]);
});

test("an agent that is unknown is bad input, and one that is missing is the environment's fault", async () => {
  const app = project();
  expect(await refusedAtOnce(app, app.start(plan, { agent: "gpt" }))).toMatchObject([{ code: "bad-agent" }]);
  const [missing] = await refusedAtOnce(app, app.start(plan, { agent: "command:no-such-agent" }), "environment");
  expect(missing!.message).toContain("no-such-agent");
  const [unwritten] = await refusedAtOnce(app, app.start(plan, { agent: "command:node gone.mjs" }), "environment");
  expect(unwritten!.message).toContain("gone.mjs");
});

test("a project whose set-up fails is refused before any agent is called", async () => {
  const app = project({ "brunch.yaml": "setup: [sh, -c, 'echo no network >&2; exit 1']\n" });
  const called = path.join(app.outside, "called");
  const error = await refusal(app.start(plan, { agent: app.program(`sh("touch ${called}")`), confine: "off" }));

  expect(error).toMatchObject({ kind: "environment", message: expect.stringContaining("no network") });
  expect(existsSync(called)).toBe(false);
});

test("a profile is detected, and where none fits the refusal says what to set", async () => {
  const app = project();
  const open = { ...plan, profile: undefined };
  branchOf(await app.cook(open));

  app.commit({ "package.json": '{ "scripts": { "test": "jasmine" } }\n' });
  expect((await refusal(app.cook(open))).message).toMatch(/jasmine[^]*profile/);
});

test("a target that git ignores is refused, since it could never be delivered", async () => {
  const app = project({ ".gitignore": "a.test.mjs\n" });
  expect(await refusedAtOnce(app, app.cook(plan))).toMatchObject([{ code: "ignored-path" }]);
});

test("a plan that forgot its mode cannot switch the user's own checkout to a new project", async () => {
  const app = project();
  const run = app.cook({ ...plan, mode: "greenfield" }, {}, { out: app.dir, force: true });
  expect(await refusedAtOnce(app, run)).toMatchObject([{ hint: expect.stringContaining("mode: brownfield") }]);
});

test("a project in a subfolder is found by its targets, whose paths are from the root", async () => {
  const inApp = (files: object) =>
    Object.fromEntries(Object.entries(files).map(([file, text]) => [`app/${file}`, text]));
  const app = project({}, { base: inApp(BASE_FILES) });
  const dir = path.join(app.dir, "app");
  const [finding] = await refusedAtOnce(app, app.cook(plan, {}, { dir }));
  expect(finding!.hint).toContain("write app/tests/a.test.mjs");

  const slice = sliceOf("a", { writes: [], verification: [{ kind: "unit-test", target: "app/tests/a.test.mjs" }] });
  const turns = {
    "test-writer": [{ write: inApp(testsFor("a").write!) }],
    "code-writer": [{ write: inApp(codeFor("a").write!) }],
  };
  const run = await app.cook(planOf([slice], { profile: undefined }), { a: turns }, { dir });
  expect(app.files(branchOf(run))).toContain("app/src/a.mjs");
});
