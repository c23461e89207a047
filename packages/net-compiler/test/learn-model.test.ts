import fc from "fast-check";
import { expect, test } from "vitest";
import { planOf, sliceOf } from "../../../tools/testing/random-plans.js";
import { forecast, learnModel } from "../src/forecast.js";

const step = "write-code";
const start = { type: "step-started", unit: "a", step };
const end = { type: "step-ended", unit: "a", step, outcome: "written", result: {} };
const spent = (usd: number | null) => ({ type: "spent", unit: "a", usage: { usd } });
const resumed = (scripted: boolean) => ({ type: "resumed", terms: { agent: { scripted } } });

/** A journal in which these lines come five times over, one second apart. A null is a damaged line. */
const journal = (lines: readonly (object | null)[], scripted = false) =>
  [{ type: "run-started", format: 1, agent: { scripted } }, ...Array.from({ length: 5 }, () => lines).flat()].map(
    (line, index) => line && { seq: index + 1, at: 1000 * index, ...line },
  );
const learned = (...lines: (object | null)[]) => learnModel([journal(lines)]).steps[step];
const plan = planOf([sliceOf("a")]);

test("five steps replace the assumptions for that step and no other", () => {
  const model = learnModel([journal([start, spent(1), spent(0.5), end])]);
  expect(model.steps[step]).toMatchObject({ seconds: [3, 3, 3, 3, 3], usd: [1.5, 1.5, 1.5, 1.5, 1.5], assumed: [] });
  const { basis } = forecast(plan, { model, runs: 1 });
  expect(basis).toMatchObject({ learnedFromRuns: 1, assumed: expect.arrayContaining(["write-tests", "review"]) });
  expect(basis.assumed).not.toContain(step);
});

test("four are too few", () => {
  expect(learnModel([journal([start, end]).slice(0, -1)])).toEqual(learnModel([]));
});

test("outcomes are counted, and one that has not been seen stays possible", () => {
  const { outcomes } = learned(start, { ...end, outcome: "halt" });
  expect(outcomes["halt"]).toBeGreaterThan(outcomes["written"]!);
  expect(outcomes["disputed"]).toBeGreaterThan(0);
});

test("a scripted agent teaches nothing, from the start or from a resume", () => {
  expect(learnModel([journal([start, end], true), journal([resumed(true), start, end])])).toEqual(learnModel([]));
  expect(learnModel([journal([resumed(false), start, end], true)]).learnedFromRuns).toBe(1);
});

test("time across a pause or a damaged line is not learned", () => {
  const model = learnModel([journal([start, { type: "paused", unit: "a" }, spent(1), end])]);
  expect(forecast(plan, { model, runs: 1 }).basis.assumed).toContain("write-code (time)");
  expect(learned(start, null, end).assumed).toEqual(["time", "cost"]);
});

test("a step is timed from its new start after a resume, and from its first in a new segment", () => {
  expect(learned(start, resumed(false), start, end).seconds[0]).toBe(1);
  expect(learned(start, { type: "answered", unit: "b" }, start, end).seconds[0]).toBe(3);
});

test("a step that called no agent, met the budget or had nothing to land is not learned", () => {
  const land = [start, end].map((line) => ({ ...line, unit: "run", step: "land", outcome: "landed" }));
  const overBudget = { ...end, outcome: "halt", result: { halt: { reason: "budget" } } };
  const lines = [start, { ...end, result: { idle: true } }, start, overBudget, ...land];
  expect(learnModel([journal(lines)])).toEqual(learnModel([]));
});

test("an agent that reports no cost gives a forecast with none", () => {
  const model = learnModel([journal([start, spent(null), end])]);
  expect(forecast(plan, { model, runs: 1 }).cost).toBeNull();
});

test("no damage to a journal's fields stops a forecast", () => {
  const keys = fc.constantFrom("type", "unit", "step", "outcome", "result", "usage", "at", "seq");
  const values = fc.oneof(fc.jsonValue(), fc.constantFrom("constructor", "__proto__", -1));
  fc.assert(
    fc.property(keys, values, fc.nat(2), (key, value, which) => {
      const lines = [start, spent(1), end].map((line, index) => (index === which ? { ...line, [key]: value } : line));
      const model = learnModel([journal(lines), [value], []]);
      expect(forecast(plan, { model, runs: 1, compareJobs: false }).makespan.p50).toBeGreaterThan(0);
    }),
    { seed: 6, numRuns: 100 },
  );
});
