import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { trust } from "@brunchkit/project";
import { expect, test } from "vitest";
import { writeFiles } from "../../../tools/testing/scratch-folder.js";
import { hasTool } from "../../../tools/testing/tool-availability.js";
import { codeFor, testFile, testsFor } from "../../../tools/testing/scripted-edits.js";
import { carryOn, serve } from "../src/index.js";
import { authored, BOTH, proposes, refusal, SPEC, workplace } from "./workplace.js";

const whole = {
  "test-writer": [
    {
      write: {
        "tests/values.integration.test.mjs": testFile('import { value } from "../src/b.mjs";', {
          whole: 'assert.equal(value, "b")',
        }),
      },
      result: { covers: { AC1: ["whole"] } },
    },
  ],
};
const ONE = proposes([authored("a", ["R1"])], { non_buildable: ["FR-2"] });

test("a spec is planned, cooked and landed, with its plan in the run's folder", async () => {
  const here = workplace();
  const run = await serve({ ...here.options({ planner: [BOTH] }, { values: whole }), land: true });

  expect(run).toMatchObject({ status: "completed", landing: { ok: true, onto: "main" } });
  expect([here.read("src/b.mjs"), here.git("status", "--short")]).toEqual(['export const value = "b";\n', ""]);
  const kept = (file: string) => readFileSync(path.join(run.folder, file), "utf8");
  expect(kept("plan.yaml")).toContain("# Planned from PRD.md");
  expect(kept("logs/a/test-writer-1.log")).toMatch(/Importing it gives "a"[^]*A value c/);
  expect(kept("report.md")).toMatch(/AC1.*verified \| `tests\/values\.integration\.test\.mjs` › whole/);
  expect(kept("journal.jsonl")).toContain('"unit":"plan","role":"planner"');
});

test("a repository that holds only its spec is given a project, and a requirement with no slice is said", async () => {
  const here = workplace({}, {});
  const run = await serve({
    ...here.options(
      { planner: [{ result: { ...ONE.result, profile: "node-test" } }] },
      {
        a: { "test-writer": [testsFor("a")] },
      },
    ),
    land: true,
  });

  expect(here.files("main")).toEqual([".gitignore", "PRD.md", "package.json", "src/a.mjs", "tests/a.test.mjs"]);
  expect(run.warnings.join()).toContain("R2 (FR-2) has no slice");
  expect(run.notBuilt).toMatchObject([{ code: "R2", reason: expect.stringContaining("architect") }]);
});

test("a run that halts is not landed", async () => {
  const here = workplace();
  const before = here.state();
  const run = await serve({
    ...here.options({ planner: [ONE] }, { a: { "code-writer": [codeFor("a", {}, "no")] } }),
    land: true,
  });

  expect([run.status, run.landing, here.state()]).toEqual(["halted", undefined, before]);
});

test.each([
  ["main", { ok: true, onto: "main" }],
  ["other", { ok: false, findings: [{ code: "other-branch" }] }],
])("a run that was to land on main, and completes on resume with %s checked out", async (branch, landing) => {
  const here = workplace();
  const { dir, env, ...options } = here.options({ planner: [ONE] });
  const stop = new AbortController();
  const run = await serve({ ...options, dir, env, land: true, signal: stop.signal, onProgress: () => stop.abort() });
  expect(run.status).toBe("interrupted");
  here.git("checkout", "--quiet", "-B", branch);

  expect(await carryOn({ dir, env })).toMatchObject({ status: "completed", landing });
  expect(existsSync(here.at("src/a.mjs"))).toBe(landing.ok);
  expect((await carryOn({ dir, env })).landing).toBeUndefined();
});

test.skipIf(!hasTool("bwrap")).each(["PRD.md", "draft.md"])(
  "the examples of %s are hidden, or said to be visible",
  async (file) => {
    const text = `${SPEC}\n## Examples\n\n- Forty-one gives SECRETOUT.\n`;
    const here = workplace(file === "PRD.md" ? { [file]: text } : {});
    const examples = [{ id: "EX1", epic_id: "values", run: ["node", "--version"] }];
    const { agent: script, env } = here.options({ planner: [ONE], exemplifier: [{ result: { examples } }] });
    const peeks = `command:sh -c 'cat ${here.at(file)} ${here.at("package.json")}'`;
    const settings = { agent: script, agents: { "test-writer": peeks }, confine: { read: ["."] } };
    here.write({ [file]: text, "brunch.yaml": JSON.stringify(settings) });
    await trust({ dir: here.dir, env, approve: () => true });
    const run = await serve({ dir: here.dir, env, spec: here.at(file), confine: "on", replan: "off", maxRetries: 0 });

    const log = readFileSync(path.join(run.folder, "logs/a/test-writer-1.log"), "utf8");
    expect([log.includes('"type"'), log.includes("SECRETOUT")]).toEqual([true, false]);
    expect(run.warnings.join().includes("The spec is tracked")).toBe(file === "PRD.md");
  },
);

test("what would stop the cook is found before the architect is paid", async () => {
  const here = workplace({ "brunch.yaml": "setup: 'false'\n" });
  const options = here.options({ planner: [BOTH] });

  expect(await refusal(serve(options))).toMatch(/^environment setup-failed/);
  expect(await refusal(serve({ ...options, mode: "greenfield", land: true }))).toMatch(/^input bad-option: --land/);
  expect(await refusal(serve({ ...options, mode: "greenfield", out: here.at("src") }))).toMatch(/^input out-not-empty/);
  expect(existsSync(here.at(".git/brunch"))).toBe(false);
});

test("what would stop a landing is said before the architect is asked, which still happens", async () => {
  const here = workplace();
  async function newsOf() {
    const news: string[] = [];
    const options = here.options({ planner: [{ result: { blocked: "Which?" } }] });
    await refusal(serve({ ...options, land: true, onNews: (text) => news.push(text) }));
    return news.join("\n");
  }
  here.write({ "src/base.mjs": "// Unsaved.\n" });
  expect(await newsOf()).toMatch(/will not land.*src\/base\.mjs[^]*Asking the planner/);
  here.git("checkout", "--force", "--detach");
  expect(await newsOf()).toMatch(/will not land.*detached[^]*Asking the planner/);
});

test("landing in a folder of files that is no repository is refused with the way to make one", async () => {
  const here = workplace();
  const dir = path.join(here.outside, "nowhere");
  writeFiles(dir, { "main.py": "" });
  expect(await refusal(serve({ ...here.options({ planner: [BOTH] }), dir, land: true }))).toMatch(
    /`git init` and make a commit/,
  );
});
