import * as Either from "effect/Either";
import { expect, test } from "vitest";
import { projectPlan } from "../src/index.js";
import { answerOf, blockIn, item, planned, settingOf, sliceOf, specOf } from "./planning.js";

const spec = specOf(
  [
    item("R1", "Square a number"),
    item("AC1", "It prints the square"),
    item("EX1", "square 3 prints 9", { kind: "example" }),
    item("EX2", "It feels quick", { kind: "example" }),
    item("EX3", "An old one", { kind: "example", change: "removed" }),
  ],
  { edges: [{ from: "AC1", to: "R1", relation: "verifies" }] },
);
const outline = answerOf([sliceOf("a", ["R1"])]);
const run = ["node", "src/a.mjs", "3"];
const command = { id: "EX1", epic_id: "e", criterion: "AC1", run, includes: "9" };

test("an example becomes a held-out command that neither the architect nor the plan's spec holds", async () => {
  const { plan, prompts } = await planned(spec, [outline, { examples: [command] }]);

  expect(plan.epics[0]!.examples).toEqual([{ id: "EX1", criterion: "AC1", run, expect: { includes: "9" } }]);
  expect(prompts[0]! + JSON.stringify(plan.spec)).not.toContain("square 3");
  await expect(prompts[1]).toMatchFileSnapshot("snapshots/exemplifier.txt");
});

test("an example with no command travels as an unverified criterion", async () => {
  const { plan, notes } = await planned(spec, [outline, { examples: [command] }]);

  expect(plan.spec!.criteria.slice(1)).toEqual([{ id: "EX2", content: "It feels quick", verifies: [] }]);
  expect(notes).toEqual(["These examples have no command, so they will be unverified: EX2."]);
});

test("misshapen and stray commands go back, and the plan is not lost for want of them", async () => {
  const answers = [{ run: "node a.mjs" }, { id: "EX9" }, { criterion: "AC9" }].map((more) => ({
    examples: [{ ...command, ...more }],
  }));
  const { plan, notes, prompts } = await planned(spec, [outline, ...answers]);

  expect(blockIn(prompts[2], "reasons")).toContain("run as a list of words");
  expect(blockIn(prompts[3], "reasons")).toContain('no example "EX9"');
  expect(plan.epics[0]!.examples).toEqual([]);
  expect(notes.join("\n")).toMatch(/no valid answer[^]*AC9[^]*unverified: EX1, EX2\./);
});

test("with no model, every example is an unverified criterion", () => {
  const { plan } = Either.getOrThrow(projectPlan(spec, settingOf()));
  expect(plan.spec!.criteria.map(({ id }) => id)).toEqual(["AC1", "EX1", "EX2"]);
});
