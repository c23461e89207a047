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
  expect(restartOf({ round: { outcomes: [{ step, outcome }], failures: [] } }, kind)).toBe(restart);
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
