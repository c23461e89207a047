import { expect, test } from "vitest";
import type { Halt } from "../src/step-result.js";
import { isAskedAtOnce, noticeOf, type Occasion } from "../src/views/notice.js";
import { plannedRun, redact, REPO, RUN_ID } from "./told-run.js";

const notice = ({ state }: ReturnType<typeof plannedRun>, occasion: Occasion) =>
  noticeOf(state, occasion, { folder: "/runs/r", redact });

test.each<[Halt["reason"], boolean, boolean]>([
  ["asked", false, true],
  ["stalled", true, true],
  ["stalled", false, false],
  ["infra", true, false],
  ["budget", true, false],
])("a halt as %s, if other work goes on is %s, is told at once: %s", (reason, othersRun, expected) => {
  const run = plannedRun("a", "b").halt("a", { reason, summary: "It stopped." });
  if (othersRun) run.record({ type: "fired", transition: "t", unit: "b", signal: "started" });

  expect(isAskedAtOnce(run.state.units.get("a")!, run.state)).toBe(expected);
});

test("a question's notice has that question, and a halted run's has all that wait", () => {
  const run = plannedRun("a", "b")
    .halt("a", { reason: "stalled", summary: "It fails\nas before." })
    .halt("b", { reason: "asked", summary: "It asks.", question: "Is tok_en_12345 the key?" });

  expect(notice(run, { event: "asked", units: [run.state.units.get("b")!] })).toMatchObject({
    text: `Run ${RUN_ID} needs an answer. b: Is [redacted] the key?`,
    questions: [{ unit: "b", reason: "asked", question: "Is [redacted] the key?" }],
  });
  expect(notice(run.stop(), { event: "halted" })).toMatchObject({
    text: `Run ${RUN_ID} halted. a: It fails as before. (and 1 more)`,
    questions: [{ unit: "a", question: "What should be done differently?" }, { unit: "b" }],
  });
  expect(notice(run, { event: "halted", problem: "The disk is full." }).text).toMatch(/halted\. The disk is full\.$/);
});

test("a completed run's notice says where the work is, and what there is to read", () => {
  const run = plannedRun("a").land("a", { message: "feat!: drop v1", remarks: ["Mind it."] });

  expect(notice(run.complete(), { event: "completed" })).toEqual({
    event: "completed",
    runId: RUN_ID,
    title: "feat!: drop v1",
    text: `Run ${RUN_ID} completed on cook/r, with 1 breaking change, 1 note.`,
    repo: REPO,
    folder: "/runs/r",
    branch: "cook/r",
    partialBranch: null,
    questions: [],
    breakingChanges: [{ unit: "a", text: "drop v1" }],
    writerNotes: [{ unit: "a", text: "Mind it." }],
  });
});

test("a notice does not name the program of a held-out example that could not be started", () => {
  const run = plannedRun("a");
  const result = { halt: { reason: "infra", summary: "Cannot start hidden-program." } } as const;
  run.record({ type: "step-ended", transition: "t", unit: "e", step: "examples", outcome: "halt", result });

  expect(notice(run, { event: "halted" }).questions).toMatchObject([{ unit: "e", reason: "infra" }]);
  expect(JSON.stringify(notice(run, { event: "halted" }))).not.toContain("hidden-program");
});
