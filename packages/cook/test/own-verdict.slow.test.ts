import { existsSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { branchOf, codeFor, logOf, planOf, project, sliceOf, testFile, testsFor } from "./project.js";

test("a check that only CI names sends work back and is in the prompts, and CI's deployment is never run", async () => {
  const app = project({ "check.sh": "! grep -rn SLOPPY src\n" });
  const deployed = path.join(app.outside, "deployed");
  app.commit({
    "ship.sh": `touch ${deployed}\n`,
    ".github/workflows/ci.yml":
      "on: pull_request\njobs: { ci: { steps: [{ run: sh check.sh }, { run: sh ship.sh }] } }\n",
  });
  const turns = { a: { "code-writer": [{ ...codeFor("a"), append: { "src/a.mjs": "// SLOPPY\n" } }, codeFor("a")] } };
  const run = await app.cook(planOf([sliceOf("a")]), turns, { confine: "off" });

  expect(app.show(branchOf(run), "src/a.mjs")).not.toContain("SLOPPY");
  expect(logOf(run, "a", "code-writer-1")).toContain("sh check.sh");
  expect(existsSync(deployed)).toBe(false);
});

test("a target keeps its old skip and its old failure, and the commit does not claim the whole suite", async () => {
  const old = 'test("ready", () => {});\ntest.skip("windows", () => {});\ntest("known", () => assert.fail("bug"));\n';
  const app = project({ "tests/a.test.mjs": testFile(old, {}) });
  const added = { value: 'import("../src/a.mjs").then(({ value }) => assert.equal(value, "a"))' };
  const turns = { a: { "test-writer": [{ write: { "tests/a.test.mjs": testFile(old, added) } }] } };
  const run = await app.cook(planOf([sliceOf("a")]), turns, { maxRetries: 0 });

  expect(app.git("log", "-1", "--format=%B", branchOf(run))).toContain("Brunch-Verified: all but 1 old failure");
});

test("of two slices that take the same migration number, the second is sent back for the next", async () => {
  const app = project({ "db/0001_start.sql": "" });
  const [tests, code] = [testsFor, codeFor].map((each) => JSON.stringify({ a: each("a").write, b: each("b").write }));
  const agent = app.program(`
    const { unit, role, attempt } = task;
    if (role === "test-writer") write(${tests}[unit]);
    if (role === "code-writer") {
      fs.rmSync(\`db/0002_\${unit}.sql\`, { force: true });
      write({ ...${code}[unit], [\`db/000\${attempt + 1}_\${unit}.sql\`]: unit });
    }
  `);
  const run = await app.start(planOf([sliceOf("a"), sliceOf("b")]), { agent });

  const numbers = app.files(branchOf(run)).flatMap((file) => /^db\/(\d+)/.exec(file)?.[1] ?? []);
  expect(numbers).toEqual(["0001", "0002", "0003"]);
});

test("by default, worktrees are in no hidden folder, and nothing of them is left in the home folder", async () => {
  const app = project({
    "tests/where.test.mjs": testFile("", { seen: 'assert(!process.cwd().includes("/."))' }),
  });
  const { BRUNCH_HOME: _home, ...env } = app.env;
  const run = await app.cook(planOf([sliceOf("a")]), {}, { env });

  expect(app.git("log", "-1", "--format=%B", branchOf(run))).toContain("Brunch-Verified: whole suite");
  expect(existsSync(path.join(env.HOME!, "brunch-worktrees"))).toBe(false);
});
