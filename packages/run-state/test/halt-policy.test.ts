import { describe, expect, test } from "vitest";
import { haltIfStalled, haltsToReplan, maySpend } from "../src/halt-policy.js";
import type { Halt } from "../src/step-result.js";
import { CODE_TO_REVIEW, failure, runOf, TO_CODE } from "./journal.js";

const halting = (reason: Halt["reason"]) => ({ halt: { reason, summary: reason } });
const spent = (usd: number | null) =>
  ({ type: "spent", unit: "a", role: "code-writer", usage: { inputTokens: 1, outputTokens: 1, usd } }) as const;

test.each([
  ["a first failure", [], failure("tests"), undefined],
  ["no failure", [failure("tests")], undefined, undefined],
  ["another failure", [failure("tests", "one")], failure("tests", "two"), undefined],
  ["a failure that comes back later", [failure("tests"), failure("gate")], failure("tests"), undefined],
  ["the same failure twice running", [failure("gate"), failure("tests")], failure("tests"), "stalled"],
  ["tests that pass twice running", [failure("never-red")], failure("never-red"), "never-red"],
  ["unsound tests twice running", [failure("unsound-tests")], failure("unsound-tests"), "never-red"],
  ["a feature out of reach twice running", [failure("not-reachable")], failure("not-reachable"), "not-reachable"],
])("the halt after %s", (_, failures, latest, reason) => {
  expect(haltIfStalled({ round: { outcomes: [], failures } }, latest)?.reason).toBe(reason);
});

test.each([
  [[], true],
  [[null], true],
  [[0.5, 0.49], true],
  [[0.5, 0.5], false],
  [[null, 2], false],
])("after spending %j of $1, whether agents may go on is %s", (amounts, expected) => {
  const run = runOf({ budget: 1 });
  for (const usd of amounts) run.record(spent(usd));
  expect(maySpend(run.state)).toBe(expected);
});

test.each([
  ["infra", {}, "write-code"],
  ["budget", {}, "budget"],
  ["budget", { budget: 2 }, "write-code"],
  ["asked", { maxRetries: 9, budget: 9 }, "asked"],
  ["stalled", { maxRetries: 9 }, "stalled"],
] as const)("a slice that halted as %s, resumed with %j, is then at %s", (reason, given, where) => {
  const run = runOf({ budget: 1 });
  run.record(spent(1));
  run.end(`${TO_CODE} halt`, halting(reason));
  run.resume(given);
  expect(run.where()).toBe(where);
});

test.each([
  [{}, "retries-exhausted"],
  [{ maxRetries: 0 }, "retries-exhausted"],
  [{ maxRetries: 2 }, "write-code"],
])("a slice that spent its one retry, resumed with %j, is then at %s", (given, where) => {
  const run = runOf({ maxRetries: 1 });
  run.end(`${TO_CODE} written failed written failed`, { failure: failure("audit") });
  run.resume(given);
  expect(run.where()).toBe(where);
});

describe("a light review", () => {
  const BLOCKED = `${CODE_TO_REVIEW} failed-light`;
  const blocker = { failure: failure("review") };

  test.each([1, 2, 3, 8])("halts at its second blocker, and each retry added to %i allows one more", (maxRetries) => {
    const run = runOf({ maxRetries });
    run.end(`${TO_CODE} ${BLOCKED} ${BLOCKED}`, blocker);
    expect(run.where()).toBe("retries-exhausted");

    run.resume({ maxRetries: maxRetries + 1 });
    expect(run.where()).toBe("write-code");
    run.end(BLOCKED, blocker);
    expect(run.where()).toBe("retries-exhausted");
  });

  test("spends one of the code writer's retries too", () => {
    const run = runOf({ maxRetries: 1 });
    run.end(`${TO_CODE} ${BLOCKED} written failed`, { failure: failure("audit") });
    expect(run.where()).toBe("retries-exhausted");
  });

  test("is reopened where a stored journal has its last blocker as a halt of the step", () => {
    const run = runOf();
    run.end(`${TO_CODE} ${CODE_TO_REVIEW} failed ${CODE_TO_REVIEW} halt`, {
      ...blocker,
      ...halting("retries-exhausted"),
    });
    run.resume();
    expect(run.where()).toBe("retries-exhausted");
    run.resume({ maxRetries: 4 });
    expect(run.where()).toBe("write-code");
  });
});

test.each([
  ["stalled", 0, true],
  ["asked", 2, true],
  ["not-reachable", 0, true],
  ["stalled", 3, false],
  ["never-red", 0, false],
  ["infra", 0, false],
  ["budget", 0, false],
  ["conflict", 0, false],
] as const)("whether a halt as %s goes to a planner that has been asked %i times is %s", (reason, asked, expected) => {
  const run = runOf();
  for (let count = 0; count < asked; count += 1) run.record({ type: "replan-proposed", units: [], edits: [] });
  run.end("halt", halting(reason));
  expect(haltsToReplan(run.state).length === 1).toBe(expected);
});

test("the planner looks at a halt once", () => {
  const run = runOf();
  run.end("halt", halting("stalled"));
  run.record({ type: "replan-proposed", units: ["a"], edits: [] });
  expect(haltsToReplan(run.state)).toEqual([]);
});
