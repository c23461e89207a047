import { expect, test } from "vitest";
import type { RunSummary } from "../src/index.js";
import {
  branchOf,
  codeFor,
  inClone,
  journalOf,
  logOf,
  planOf,
  project,
  sliceOf,
  stepsOf,
  testFile,
  testsFor,
} from "./project.js";

function mostAtOnce(run: RunSummary, counted: RegExp): number {
  let now = 0;
  let most = 0;
  for (const { type, step } of journalOf(run).filter((event) => counted.test(event.step ?? ""))) {
    now += type === "step-started" && step ? 1 : -1;
    most = Math.max(most, now);
  }
  return most;
}

/** The unit that the queue sent back. Which of two it is depends on who landed first. */
const sentBack = (run: RunSummary, step: string) => run.slices.filter(({ id }) => stepsOf(run, id).includes(step));

test.each([1, 3])("%i agents work at once, and no more", async (jobs) => {
  const run = await project().cook(planOf(["a", "b", "c", "d"].map((id) => sliceOf(id))), {}, { jobs });

  branchOf(run);
  expect(mostAtOnce(run, /^(write-|review)/)).toBe(jobs);
});

test("slices that declare the same file take turns, and so never conflict", async () => {
  const app = project({ "list.txt": "base\n" });
  const adds = (id: string) => ({ "code-writer": [{ ...codeFor(id), append: { "list.txt": `${id}\n` } }] });
  const slices = ["a", "b"].map((id) => sliceOf(id, { writes: [`src/${id}.mjs`, "list.txt"] }));
  const run = await app.cook(planOf(slices), { a: adds("a"), b: adds("b") });

  expect(app.show(branchOf(run), "list.txt")).toBe("base\na\nb\n");
  expect(run.slices.map(({ attempts }) => attempts)).toEqual([1, 1]);
});

test("a conflict goes back to a writer with its markers, which it may not leave", async () => {
  const app = project({ "list.txt": "base\n" });
  const agent = app.program(`
    const { unit, role, attempt } = task;
    if (role === "test-writer") write(${JSON.stringify({ a: testsFor("a").write, b: testsFor("b").write })}[unit]);
    if (role === "code-writer" && attempt === 1) sh(\`echo 'export const value = "\${unit}";' > src/\${unit}.mjs; echo \${unit} >> list.txt\`);
    if (role === "code-writer" && attempt === 2) console.log("Looks fine.");
    if (role === "code-writer" && attempt === 3) write({ "list.txt": fs.readFileSync("list.txt", "utf8").replace(/^[<=>|]{7}.*\\n/gm, "") });
  `);
  const run = await app.start(planOf([sliceOf("a"), sliceOf("b")]), { agent });

  expect(app.show(branchOf(run), "list.txt").trimEnd().split("\n").sort()).toEqual(["a", "b", "base"]);
  const [second] = sentBack(run, "land conflict");
  expect(logOf(run, second!.id, "code-writer-2")).toContain("list.txt conflicts");
  expect(logOf(run, second!.id, "code-writer-3")).toMatch(/list\.txt.*marker/);
});

test("a conflict in a test helper goes back to the test writer", async () => {
  const app = project();
  const both = { write: { "tests/helpers/names.mjs": 'export const a = "a";\nexport const b = "b";\n' } };
  const own = (id: string) => ({
    "test-writer": [testsFor(id, { "tests/helpers/names.mjs": `export const ${id} = "${id}";\n` }), both],
  });
  const run = await app.cook(planOf([sliceOf("a"), sliceOf("b")]), { a: own("a"), b: own("b") });

  expect(app.show(branchOf(run), "tests/helpers/names.mjs")).toBe(both.write["tests/helpers/names.mjs"]);
  expect(sentBack(run, "land conflict-in-tests")).toHaveLength(1);
});

test("two changes that merge cleanly and fail together do not both land", async () => {
  const onlyOne = testFile('import fs from "node:fs";', {
    "one claim": 'assert.ok(fs.readdirSync("src").filter((name) => name.endsWith(".claim")).length <= 1)',
  });
  const app = project({ "tests/claims.test.mjs": onlyOne });
  const claims = (id: string) => ({
    "code-writer": [codeFor(id, { [`src/${id}.claim`]: "" }), { delete: [`src/${id}.claim`] }],
  });
  const run = await app.cook(planOf(["a", "b", "c"].map((id) => sliceOf(id))), { a: claims("a"), b: claims("b") });

  expect(app.files(branchOf(run)).filter((file) => file.endsWith(".claim"))).toHaveLength(1);
  const blamed = sentBack(run, "land failed");
  expect(blamed.map(({ id }) => id).join()).toMatch(/^[ab]$/);
  expect(logOf(run, blamed[0]!.id, "code-writer-2")).toContain("one claim");
  expect(inClone(run, "node --test --test-reporter=tap", app.env)).toContain("# fail 0");
});
