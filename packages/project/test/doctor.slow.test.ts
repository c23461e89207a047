import { existsSync, readdirSync } from "node:fs";
import path from "node:path";
import { expect, test, vi } from "vitest";
import { doctor, type DoctorOptions, init } from "../src/index.js";
import { BASE_FILES, planOf, project, refusal, sliceOf, testFile } from "../../cook/test/project.js";

async function checkup(app: ReturnType<typeof project>, more: DoctorOptions = {}) {
  const { ok, checks } = await doctor({ dir: app.dir, env: app.env, quick: true, ...more });
  return {
    ok,
    lines: checks.map(({ status, name, message, hint = "" }) => `${status} ${name}: ${message} ${hint}`).join("\n"),
  };
}

test("a sound project is ok, its risks are named, and a quick look writes and runs nothing", async () => {
  const app = project({ "brunch.yaml": "setup: touch ran\n" });
  app.write({ "notes.txt": "" });
  const before = app.state();
  const { ok, lines } = await checkup(app, { agent: "command:node", confine: "off" });

  expect(ok).toBe(true);
  expect(lines).toContain("ok stack: node-test; a new test is named like tests/example.test.mjs");
  for (const risk of [/git: .*user\.name/, /sandbox: /, /repository: .*notes\.txt/, /gates: /])
    expect(lines).toMatch(new RegExp(`warning ${risk.source}`));
  expect(app.state()).toEqual(before);
});

test("everything that would stop a run is listed at once, with its fix", async () => {
  const app = project({ "brunch.yaml": "gates: [{ name: lint, run: no-such-linter }]\n", "plan.yaml": "epics: 3\n" });
  const { ok, lines } = await checkup(app, {
    env: { ...app.env, BRUNCH_HOME: path.join(app.outside, "home/../repo/package.json/x") },
  });

  expect(ok).toBe(false);
  for (const fault of [/agent: .*ANTHROPIC_API_KEY/, /plan: Line 1/, /state: .*BRUNCH_HOME/])
    expect(lines).toMatch(new RegExp(`error ${fault.source}`));
  expect((await checkup(app)).lines).toContain("error no-such-linter: It is needed for gate lint");
});

test("with no git, that is the one thing said", async () => {
  const app = project();
  expect(await checkup(app, { env: { PATH: app.outside } })).toEqual({
    ok: false,
    lines: expect.stringMatching(/^error git: .*Install git.*$/),
  });
});

test("a project in a subfolder is found from inside it", async () => {
  const app = project(
    {},
    { base: Object.fromEntries(Object.entries(BASE_FILES).map(([file, text]) => [`app/${file}`, text])) },
  );
  expect((await checkup(app, { dir: path.join(app.dir, "app/src") })).lines).toContain("ok stack: node-test in app;");
});

test("a Python project's commands are shown as a person would type them, and its uv is looked for", async () => {
  const base = {
    "pyproject.toml": '[project]\nname = "app"\ndependencies = ["pytest"]\n',
    "uv.lock": "",
    "tests/test_a.py": "",
  };
  const app = project({}, { base });
  expect((await checkup(app)).lines).toMatch(/^(ok|error) uv: /m);
  const { commands } = await init({ dir: app.dir, env: app.env });
  expect(commands.map(({ argv }) => argv.join(" "))).toEqual([
    "uv sync --locked --all-packages",
    ".venv/bin/python -m pytest",
    ".venv/bin/python -m pytest",
  ]);
});

const worktreesOf = (app: { outside: string }) => readdirSync(path.join(app.outside, "state/worktrees"));

test("the tests are run even with no agent, old failures are named, and nothing is left", async () => {
  const app = project({ "tests/old.test.mjs": testFile("", { broken: "assert.fail()" }) });
  const before = app.state();
  const { lines } = await checkup(app, { quick: false });

  expect(lines).toMatch(/^error agent: [^]*^ok proof: 1 test passed.*\nwarning proof: 1 old failure.*tests\/old/m);
  expect(app.state()).toEqual(before);
  expect(worktreesOf(app)).toEqual([]);
});

const PLAN = { "plan.yaml": JSON.stringify(planOf([sliceOf("a")])) };

test.for([
  ["a set-up that fails", { "brunch.yaml": "setup: [sh, -c, exit 1]\n" }, "environment"],
  ["a listed gate that cannot run", { "brunch.yaml": "gates: [{ name: a, run: no-such-linter }]\n" }, "environment"],
  ["a key that is not one", { "brunch.yaml": "stup: make\n" }, "input"],
  ["a target that git ignores", { ".gitignore": "a.test.mjs\n" }, "input"],
] as const)("%s stops doctor as it stops cook", async ([, files, kind]) => {
  const app = project({ ...PLAN, ...files });
  const [{ ok, ...seen }, error] = await Promise.all([
    doctor({ dir: app.dir, env: app.env, agent: "command:node" }),
    refusal(app.start(undefined, { agent: "command:node" })),
  ]);
  expect([ok, seen.kind, error.kind]).toEqual([false, kind, kind]);
});

test("what a run does not need at its start is only a warning", async () => {
  const base = { "go.mod": "module app\n", "a_test.go": "package app\n", ".golangci.yml": "" };
  const app = project(
    { "brunch.yaml": "agent: command:node\nagents: { surveyor: command:no-such-agent }\n" },
    { base },
  );
  const { lines } = await checkup(app);

  expect(lines).toMatch(/^warning agent: .*no-such-agent/m);
  expect(lines).toMatch(/^(ok|warning) golangci-lint/m);
  expect(lines).not.toMatch(/^error agent/m);
});

test("a greenfield plan is proved on its scaffold, which is then removed", async () => {
  const app = project({ "plan.yaml": JSON.stringify(planOf([sliceOf("a")], { mode: "greenfield" })) });
  expect((await checkup(app, { quick: false })).lines).toContain("ok proof: 0 tests passed");
  expect(readdirSync(path.join(app.outside, "state/repos"))).toEqual([]);
});

test("an interruption ends the proof, and leaves no worktree", async () => {
  const app = project();
  const mark = path.join(app.outside, "began");
  app.write({ "brunch.yaml": `setup: [sh, -c, "touch ${mark}; sleep 600"]\n` });
  const before = app.state();
  const stop = new AbortController();
  const checking = checkup(app, { quick: false, confine: "off", signal: stop.signal });
  await vi.waitUntil(() => existsSync(mark), 60_000);
  stop.abort(new Error("Stopped."));

  await expect(checking).rejects.toThrow("Stopped.");
  expect(app.state()).toEqual(before);
  expect(worktreesOf(app)).toEqual([]);
});
