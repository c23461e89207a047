import { expect, test } from "vitest";
import { answerProblem, restartOf } from "../src/answers.js";
import { failure, runOf } from "./journal.js";

test.each([
  ["prepare halt", "reply", "prepare"],
  ["write-tests halt", "reply", "write-tests"],
  ["red refused", "reply", "write-tests"],
  ["red halt", "reply", "write-tests"],
  ["write-code halt", "reply", "write-code"],
  ["arbitrate upheld", "reply", "write-tests"],
  ["arbitrate overruled", "reply", "write-code"],
  ["green failed", "reply", "write-code"],
  ["gates failed-in-tests", "reply", "write-tests"],
  ["mutate weak", "reply", "write-tests"],
  ["ground halt", "reply", "ground"],
  ["review failed-light", "reply", "write-code"],
  ["land conflict", "reply", "write-code"],
  ["land conflict-in-tests", "reply", "write-tests"],
  ["a-later-step failed", "reply", "write-code"],
  ["red refused", "accept", "red"],
  ["green failed", "rewrite-tests", "write-tests"],
  ["green failed", "fix", "write-tests"],
] as const)("after %s, a %s begins again at %s", (last, kind, restart) => {
  const [step, outcome] = last.split(" ") as [string, string];
  expect(restartOf({ round: { outcomes: [{ step, outcome }], failures: [] }, evidence: {}, failures: [] }, kind)).toBe(
    restart,
  );
});

test.each([
  ["accept", "a", "never-red", undefined],
  ["accept", "a", "tests", /is for tests that pass/],
  ["accept", "run", "never-red", /is for tests that pass/],
  ["skip", "a", "tests", undefined],
  ["skip", "run", "tests", /cannot be skipped/],
  ["rewrite-tests", "a", "tests", undefined],
  ["rewrite-tests", "run", "tests", /no tests of its own/],
  ["fix", "run", "tests", undefined],
] as const)("%s for %s, which last failed as %s, is refused with %s", (kind, id, failed, message) => {
  const { state } = runOf();
  const problem = answerProblem(kind, { ...state.units.get(id)!, failures: [failure(failed)] }, state.started.plan);
  expect(problem?.message).toEqual(message && expect.stringMatching(message));
});

test.each([
  ["an agent's probe", true, ["not-reachable"], "audit", undefined],
  ["an agent's probe, and then lost a dispute", true, ["not-reachable", "dispute"], "audit", undefined],
  ["an agent's probe, and then a test", true, ["not-reachable", "tests"], "write-tests", /no tests of its own/],
  ["the plan's probe", false, ["not-reachable"], "write-tests", /written in the plan/],
] as const)("--rewrite-tests for a final check that failed %s", (_, byAgent, kinds, restart, refusal) => {
  const { state } = runOf();
  const probes = [{ epic: "e", reachable: false, message: "No.", atBase: "not-reachable", byAgent }] as const;
  const unit = { ...state.units.get("run")!, evidence: { probes }, failures: kinds.map((kind) => failure(kind)) };
  expect(restartOf(unit, "rewrite-tests")).toBe(restart);
  expect(answerProblem("rewrite-tests", unit, state.started.plan)?.message).toEqual(
    refusal && expect.stringMatching(refusal),
  );
});
