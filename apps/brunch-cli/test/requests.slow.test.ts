import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { writeFiles } from "../../../tools/testing/scratch-folder.js";
import {
  BASE_FILES,
  codeFor,
  scriptFor,
  testFile,
  testsFor,
  type Turns,
} from "../../../tools/testing/scripted-edits.js";
import { user } from "./user.js";

const OLD_TESTS = BASE_FILES["tests/base.test.mjs"];
const sumTests = (tests: Record<string, string>) => testFile('import { sum } from "../src/sum.mjs";', tests);
const FILES = {
  "list.txt": "base\n",
  "src/sum.mjs": "export const sum = (a, b) => a * b;\n",
  "tests/sum.test.mjs": sumTests({ twos: "assert.equal(sum(2, 2), 4)", ones: "\nassert.equal(sum(1, 1), 1)" }),
};

/** A user whose agent does these turns. `ask` runs a command with it. */
function userWith(turns: Turns) {
  const me = user(FILES);
  writeFiles(me.outside, { "script.json": scriptFor([], turns) });
  const agent = `script:${path.join(me.outside, "script.json")}`;
  return { ...me, agent, ask: (...args: string[]) => me.json(...args, "--yes", "--agent", agent) };
}

const tasksOf = (run: { folder: string }, unit: string) => readdirSync(path.join(run.folder, "logs", unit)).sort();
const promptOf = (run: { folder: string }, unit: string, task: string) =>
  readFileSync(path.join(run.folder, "logs", unit, `${task}.log`), "utf8").split("\n======== transcript")[0]!;

test("a bug is fixed in three calls, revised, merged with a branch that has moved, and landed", async () => {
  const me = userWith({
    change: {
      "test-writer": [
        {
          // It only adds lines, and one of them disarms an old test.
          write: {
            "tests/sum.test.mjs": `${FILES["tests/sum.test.mjs"].replace("\nassert.equal(sum(1", "\nreturn;$&")}test("adds", () => assert.equal(sum(2, 3), 5));\n`,
          },
          result: { targets: ["tests/sum.test.mjs"], cause: "sum multiplies." },
        },
      ],
      "code-writer": [{ write: { "src/sum.mjs": "export const sum = (a, b) => a + b;\n", "list.txt": "base\nrun\n" } }],
    },
    "revision-1": {
      "test-writer": [testsFor("extra")],
      "code-writer": [{ result: { blocked: "Which value?" } }, codeFor("extra")],
    },
    "revision-2": { "code-writer": [{ say: "Left it." }, { write: { "list.txt": "base\nmine\nrun\n" } }] },
  });
  const untouched = me.state();
  const { value: run, exit } = await me.ask("do", "sum(2, 3)", "gives 6");
  const { branch } = run;

  expect([exit, run.status]).toEqual([0, "completed"]);
  expect(me.state()).toEqual(untouched);
  expect(tasksOf(run, "change").map((name) => name.split("-1")[0])).toEqual(["code-writer", "reviewer", "test-writer"]);
  expect(me.git("diff", "--name-only", "main", branch)).toBe("list.txt\nsrc/sum.mjs\ntests/sum.test.mjs");
  expect(promptOf(run, "change", "code-writer-1")).toContain("sum multiplies.");
  expect((await me.brunch("report")).stdout).toMatch(/amends `tests\/sum.test.mjs`. No writer declared.*: ones\./);
  await expect(promptOf(run, "change", "test-writer-1")).toMatchFileSnapshot("snapshots/request-test-writer.txt");

  // The user renames a test on the branch, which must neither be lost nor count against the revision.
  me.git("switch", "--quiet", branch);
  const theirs = me.commit({ "tests/base.test.mjs": OLD_TESTS.replace('"base"', '"one"') }, "Rename a test");
  expect((await me.ask("revise", "Add extra")).value.findings).toMatchObject([{ code: "own-branch" }]);
  me.git("switch", "--quiet", "main");

  expect((await me.ask("revise")).value).toMatchObject({ status: "completed", branch });
  expect(me.git("rev-parse", run.ref)).toBe(theirs);
  expect((await me.ask("revise")).value.findings).toMatchObject([{ code: "empty-request" }]);

  const halted = (await me.ask("revise", "Add extra")).value;
  expect(halted).toMatchObject({ status: "halted", revising: branch, partialBranch: null });
  expect(halted.finalCheck.waitingFor).toBe("revision-1");
  expect(me.git("rev-parse", branch)).toBe(theirs);
  expect((await me.json("land")).exit).toBe(1);
  await me.brunch("answer", run.runId, "revision-1", "extra");
  expect((await me.json("resume")).value).toMatchObject({ status: "completed", branch });
  expect(me.git("rev-parse", `${branch}^`)).toBe(theirs);

  // Main adds a test, and changes the same line.
  const revised = me.git("rev-parse", branch);
  const main = me.commit({
    "list.txt": "base\nmine\n",
    "tests/main.test.mjs": testFile("", { main: "assert.equal(1 + 1, 2)" }),
  });
  expect((await me.json("land")).value.findings[0].hint).toContain(`brunch revise --run ${run.runId} --onto main`);
  const merged = (await me.ask("revise", "--onto", "main")).value;

  expect(merged).toMatchObject({ status: "completed", branch, base: main });
  expect(tasksOf(run, "revision-2").filter((name) => name.includes("writer"))).toEqual([
    "code-writer-1.log",
    "code-writer-2.log",
  ]);
  expect(promptOf(run, "revision-2", "code-writer-2")).toMatch(/list\.txt.*conflict marker/);
  expect(me.git("log", "-1", "--format=%P", branch)).toBe(`${revised} ${main}`);
  expect((await me.ask("revise", "--onto", "main")).value.notes).toEqual([expect.stringContaining("already holds")]);
  expect((await me.json("land")).value).toMatchObject({ ok: true, how: "fast-forward" });
  expect(me.show("HEAD", "list.txt")).toBe("base\nmine\nrun\n");
  expect(me.files("HEAD")).toEqual(expect.arrayContaining(["src/extra.mjs", "tests/main.test.mjs"]));
});

test("a rename needs no new test, and a clean merge that breaks a test is repaired before the branch moves", async () => {
  const renamed = (text: string) => text.replace(/\bsum\b(?!\.)/g, "product");
  const later = sumTests({ threes: "assert.equal(sum(3, 3), 9)" });
  const amends = [{ path: "tests", reason: "sum is now called product" }];
  const me = userWith({
    change: {
      "test-writer": [
        {
          delete: ["tests/base.test.mjs"],
          result: { noTest: "It is a rename.", amends: [{ path: "tests/base.test.mjs", reason: "In the way." }] },
        },
      ],
      "code-writer": [
        {
          write: {
            "src/sum.mjs": renamed(FILES["src/sum.mjs"]),
            "tests/sum.test.mjs": renamed(FILES["tests/sum.test.mjs"]),
          },
          result: { amends },
        },
      ],
    },
    "revision-1": { "code-writer": [{ write: { "tests/later.test.mjs": renamed(later) }, result: { amends } }] },
    "revision-2": { "test-writer": [{ result: { blocked: "Which?" } }] },
  });
  const key = `sk-ant-api03-${"a1B2".repeat(12)}`;
  const { child, ended } = me.start(process.execPath, [
    process.env["BRUNCH_TEST_BIN"]!,
    "do",
    "-",
    "--yes",
    "--json",
    "--agent",
    me.agent,
  ]);
  child.stdin.end(`\uFEFFRename \u001b[31msum\u001b[0m\r\nto product. I call it with ${key}.\r\n`);
  const run = JSON.parse((await ended).stdout);

  expect(run.status).toBe("completed");
  expect(tasksOf(run, "change")).toHaveLength(3);
  expect(promptOf(run, "change", "code-writer-1")).toContain("Rename sum\nto product.");
  expect((await me.brunch("report")).stdout).toContain("It is a rename.");

  expect(me.files(run.branch)).toContain("tests/base.test.mjs");
  expect(me.git("log", "-1", "--format=%B", run.branch)).toContain("I call it with [redacted]");

  me.commit({ "tests/later.test.mjs": later });
  expect((await me.ask("revise", "--onto", "main")).value.status).toBe("completed");
  expect(promptOf(run, "revision-1", "code-writer-1")).toContain("tests/later.test.mjs");
  expect(me.show(run.branch, "tests/later.test.mjs")).toBe(renamed(later));

  // A revision that is given up leaves the run on its branch, even if the user has moved that meanwhile.
  await me.ask("revise", "More");
  me.git("switch", "--quiet", run.branch);
  const mine = me.commit({ "list.txt": "mine\n" });
  await me.brunch("answer", run.runId, "revision-2", "--skip");
  expect((await me.json("resume")).value).toMatchObject({ status: "completed", branch: run.branch });
  expect(me.git("for-each-ref", "--format=%(objectname)", "refs/heads/cook")).toBe(mine);
});

test("a request that is too large halts after one call, with its words saved for the planner", async () => {
  const me = userWith({ change: { "test-writer": [{ result: { tooLarge: "It is a store, an API and a page." } }] } });
  me.git("switch", "--quiet", "--create", "ahead");
  me.commit({ "list.txt": "ahead\n" });
  me.git("switch", "--quiet", "main");
  const { value: run, exit, stderr } = await me.ask("do", "Add billing", "--base", "ahead", "--land");

  expect(exit).toBe(1);
  expect(run.slices).toMatchObject([{ reason: "too-large", happened: expect.stringContaining("a store, an API") }]);
  expect(tasksOf(run, "change")).toEqual(["test-writer-1.log"]);
  expect(readFileSync(run.specFile, "utf8")).toBe("Add billing\n");
  expect(stderr).toContain("the run will not land, since main does not hold ahead");
  expect(stderr).toMatch(/brunch plan \S*request\.md/);
  expect((await me.ask("revise", "More")).value.findings).toMatchObject([{ code: "not-completed" }]);
});
