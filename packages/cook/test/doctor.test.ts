import path from "node:path";
import { expect, test } from "vitest";
import { doctor, type DoctorOptions, init } from "../src/index.js";
import { BASE_FILES, project } from "./project.js";

async function checkup(app: ReturnType<typeof project>, more: DoctorOptions = {}) {
  const { ok, checks } = await doctor({ dir: app.dir, env: app.env, ...more });
  return {
    ok,
    lines: checks.map(({ status, name, message, hint = "" }) => `${status} ${name}: ${message} ${hint}`).join("\n"),
  };
}

test("a sound project is ok, its risks are named, and nothing is written or run", async () => {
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
  ]);
});
