import type { Plan } from "@brunchkit/plan-contract";
import { expect, test } from "vitest";
import type { Turns } from "../../../tools/testing/scripted-edits.js";
import { listRuns } from "../../run-store/src/read-run.js";
import type { CookOptions } from "../src/index.js";
import {
  branchOf,
  codeFor,
  journalOf,
  logOf,
  outcomes,
  planOf,
  project,
  reportOf,
  sliceOf,
  tasksOf,
  testsFor,
} from "./project.js";

const asks = { result: { blocked: "Why?" } };
const stuck = { "test-writer": [asks] };

/** Cooks a plan from an ignored file, which the test can then edit. */
async function fromFile(plan: Plan, turns: Turns, more: Partial<CookOptions> = {}, files = {}) {
  const app = project({ ".gitignore": "plan.yaml\n", ...files });
  const save = (changed: Plan) => app.write({ "plan.yaml": JSON.stringify(changed) });
  save(plan);
  return { app, save, halted: await app.cook(plan, turns, { plan: undefined, replan: "off", ...more }) };
}

test("a hand edit wins over the planner's edit of the same field, and the planner's others stay", async () => {
  const edits = [
    { op: "set_field", id: "a", field: "definition", value: "The planner's words." },
    { op: "add_file", id: "a", path: "src/extra.mjs" },
  ];
  const turns = { a: stuck, plan: { replanner: [{ result: { edits } }, { result: { edits: [] } }] } };
  const { app, save } = await fromFile(planOf([sliceOf("a")]), turns, { replan: "ask" });
  await app.resume({ approveReplan: () => true, replan: "off" });
  const mine = sliceOf("a", { definition: "My words." });
  save(planOf([mine]));
  const run = await app.resume();

  expect(logOf(run, "a", "test-writer-3")).toMatch(/My words\.[^]*src\/extra\.mjs/);
  expect(run.warnings.join()).toMatch(/Your edit to the plan stands.*the definition of a\./);

  save(planOf([{ ...mine, definition: "My last words." }]));
  expect(logOf(await app.resume(), "a", "test-writer-4")).toMatch(/My last words\.[^]*src\/extra\.mjs/);
});

test("a skip stays a skip when the slice or its dependencies are edited", async () => {
  const { app, save } = await fromFile(planOf([sliceOf("a"), sliceOf("b")]), { a: stuck });
  await app.answer("a", { skip: true });
  save(planOf([sliceOf("a", { definition: "Another a.", depends_on: ["b"] }), sliceOf("b")]));
  const run = await app.resume();

  expect([run.status, outcomes(run).a, tasksOf(run, "a")]).toEqual(["completed", "skipped", ["test-writer-1"]]);
  expect(run.warnings.join()).toMatch(/stay skipped.*: a\./);
});

test.each([
  ["its files", { writes: ["src/a.mjs", "NOTES.md"] }, 1],
  ["its definition", { definition: "Another a." }, 2],
])("a fix is still the work that is verified when %s changed", async (_, change, testTurns) => {
  const { app, save, halted } = await fromFile(planOf([sliceOf("a")]), { a: { "code-writer": [asks] } });
  app.git("checkout", "--quiet", "-b", "fix", halted.slices[0]!.ref!);
  app.commit(codeFor("a", { "NOTES.md": "Mine.\n" }).write!);
  await app.answer("a", { from: "fix" });
  save(planOf([sliceOf("a", change)]));
  const run = await app.resume();

  expect(app.show(branchOf(run), "NOTES.md")).toContain("Mine.");
  expect(tasksOf(run, "a").filter((task) => task.startsWith("test-writer"))).toHaveLength(testTurns);
  expect(tasksOf(run, "a")).not.toContain("code-writer-2");
});

test("an answer that an edit cancels is said, and leaves the report", async () => {
  const plan = planOf([sliceOf("a"), sliceOf("b")]);
  const { app, save } = await fromFile(plan, { b: stuck }, { maxRetries: 0 }, codeFor("a").write);
  app.git("checkout", "--quiet", "-b", "fix");
  app.commit({ ...testsFor("b").write, ...codeFor("b").write });
  await app.answer("a", { accept: true });
  await app.answer("b", { from: "fix" });
  save(planOf([sliceOf("a", { definition: "More than that." })]));
  const run = await app.resume();

  expect(run.warnings.join("\n")).toMatch(/cancels your --accept of a[^]*sets aside your fix for b.*@kept/);
  expect(reportOf(run)).not.toMatch(/already met|what the user's fix/);
});

test("new layout does not reopen a landed slice, and one that is reopened still counts as landed", async () => {
  const slices = (definition: string) => planOf([sliceOf("a", { definition }), sliceOf("z")]);
  const { app, save } = await fromFile(slices("Make an a."), { a: { "test-writer": [testsFor("a"), asks] }, z: stuck });
  save(slices("Make  an\na.\n"));
  expect(outcomes(await app.resume()).a).toBe("done");

  save(slices("Make another a."));
  const run = await app.resume({ approveReopen: () => true });
  expect(run.slices[0]).toMatchObject({ status: "halted", landedBefore: true });
  expect(reportOf(run)).toMatch(/1 of 2 slices landed[^]*only as an earlier plan had it:\*\* `a`/);
  expect(await listRuns({ dir: app.dir, env: app.env })).toMatchObject([{ landed: 1 }]);
});

test("choices that lift no halt are kept, and that is said", async () => {
  const { app } = await fromFile(planOf([sliceOf("a")]), { a: stuck });
  const agent = app.program('result({ blocked: "Who, me?" });');
  app.write({ "brunch.yaml": "timeouts: { agent: 10m }\n" });
  expect((await app.resume()).notes?.join()).toContain("--reload-settings");
  const run = await app.resume({ agent, budget: 50, reloadSettings: true });
  expect(run).toMatchObject({
    status: "halted",
    cost: { budget: 50 },
    notes: [expect.stringContaining("No halted slice can continue")],
  });

  await app.answer("a", { text: "Because." });
  const later = await app.resume();
  expect([later.slices[0]!.question, later.notes, later.warnings.join()]).toEqual([
    "Who, me?",
    undefined,
    expect.not.stringContaining("brunch.yaml"),
  ]);
});

test("a completed run says that it builds no edit to its plan", async () => {
  const { app, save, halted: done } = await fromFile(planOf([sliceOf("a")]), {});
  const lines = journalOf(done).length;
  expect((await app.resume()).notes).toBeUndefined();
  save(planOf([sliceOf("a"), sliceOf("b")]));

  expect((await app.resume()).notes?.join()).toMatch(/plan\.yaml is no longer the plan/);
  expect(journalOf(done)).toHaveLength(lines);
});
