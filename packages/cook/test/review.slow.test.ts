import { expect, test } from "vitest";
import { branchOf, codeFor, logOf, outcomes, planOf, project, reportOf, sliceOf, stepsOf, tasksOf } from "./project.js";

const plan = planOf([sliceOf("a")]);
const finds = (...findings: [severity: string, title: string][]) => ({
  result: { findings: findings.map(([severity, title]) => ({ severity, title })) },
});
const edits = [1, 2, 3, 4].map((n) => codeFor("a", { "src/note.txt": `${n}\n` }));

test("a blocker goes back to the writer; concerns reach the report; a reviewer's edits are dropped", async () => {
  const app = project();
  const reviewer = [
    finds(["blocker", "Explain it."], ["concern", "No <b>paging</b> @all"]),
    { ...finds(), write: { "src/mine.mjs": "" } },
  ];
  const run = await app.cook(plan, { a: { "code-writer": edits, reviewer } });

  expect(app.files(branchOf(run))).not.toContain("src/mine.mjs");
  expect(logOf(run, "a", "code-writer-2")).toContain("Explain it.");
  expect(reportOf(run)).toContain("Open concerns\n\n- `a`: No \\<b\\>paging\\</b\\> @\u200ball");
  expect(reportOf(run)).toMatch(/did not declare\n\n- `a`: `src\/note\.txt`/);
});

test.each([
  ["light", "one re-review", ["One", "Two", "Three"], "halted: retries-exhausted", 2],
  ["full", "as many rounds as it takes", ["One", "Two", "Three"], "done", 4],
  ["full", "no third round of the same finding", ["One", "One"], "halted: stalled", 2],
] as const)("a %s review has %s", async (review, _, blockers, outcome, rounds) => {
  const reviewer = [...blockers.map((title) => finds(["blocker", title])), finds()];
  const run = await project().cook(plan, { a: { "code-writer": edits, reviewer } }, { review });

  expect(outcomes(run).a).toBe(outcome);
  expect(stepsOf(run, "a").filter((step) => step.startsWith("review"))).toHaveLength(rounds);
});

test("raising --max-retries gives a light review that has run out one more round for each retry added", async () => {
  const app = project();
  const reviewer = [...["One", "Two", "Three"].map((title) => finds(["blocker", title])), finds()];
  const halted = await app.cook(plan, { a: { "code-writer": edits, reviewer } }, { review: "light", replan: "off" });
  const reviewsOf = (run: typeof halted) => stepsOf(run, "a").filter((step) => step.startsWith("review"));
  expect(halted.slices[0]).toMatchObject({ reason: "retries-exhausted", happened: "Review: Two" });
  expect(reviewsOf(await app.resume())).toHaveLength(2);

  const again = await app.resume({ maxRetries: 4 });
  expect(again.slices[0]).toMatchObject({ reason: "retries-exhausted", happened: "Review: Three", attempts: 3 });
  expect(logOf(again, "a", "code-writer-3")).toContain("Review: Two");

  const done = await app.resume({ maxRetries: 5 });
  expect(app.files(branchOf(done))).toContain("src/a.mjs");
  expect(reviewsOf(done)).toHaveLength(4);
});

test.each([{ say: "Looks good!" }, { result: { findings: "none" } }])(
  "the answer %j is not a clean review",
  async (turn) => {
    const run = await project().cook(plan, { a: { reviewer: [turn] } });
    expect(run).toMatchObject({ partialBranch: null, slices: [{ reason: "infra" }] });
  },
);

test("auto picks the depth by risk and not by size", async () => {
  const extra = {
    large: { "src/table.mjs": "const row = 1;\n".repeat(2000) },
    secrets: { "src/login.mjs": "const password = 1;\n" },
    input: { "src/route.mjs": "const route = (req) => req.body;\n" },
    public: { "src/index.mjs": "export {};\n" },
    migration: { "migrations/001.sql": "DROP TABLE users;\n" },
  };
  const turns = Object.fromEntries(
    Object.entries(extra).map(([id, files]) => [id, { "code-writer": [codeFor(id, files)] }]),
  );
  const ids = Object.keys(extra).map((id) => sliceOf(id));
  const run = await project().cook(planOf(ids), turns);

  const lenses = ids.map(({ id }) => tasksOf(run, id).filter((task) => task.startsWith("reviewer")).length);
  expect(lenses).toEqual([1, 3, 3, 3, 3]);
  for (const risk of [
    "authentication or secrets",
    "untrusted input",
    "a public interface",
    "a migration or a deletion",
  ])
    expect(reportOf(run)).toContain(`full: ${risk}`);
});
