import type { Item } from "@brunchkit/intent-graph";
import * as Either from "effect/Either";
import { expect, test } from "vitest";
import { projectPlan } from "../src/index.js";
import { answerOf, blockIn, item, planned, settingOf, sliceOf, specOf } from "./planning.js";

const spec = specOf(
  [
    item("R1", "Square a number"),
    item("AC1", "It prints the square"),
    item("EX1", "square 3 prints 9", { kind: "example", polarity: "positive" }),
    item("EX2", "It feels quick", { kind: "example" }),
    item("EX3", "An old one", { kind: "example", change: "removed" }),
  ],
  {
    edges: [
      { from: "AC1", to: "R1", relation: "verifies" },
      { from: "EX1", to: "AC1", relation: "verifies" },
    ],
  },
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

test("an example with no command travels as an unverified criterion, without its text", async () => {
  const { plan, notes } = await planned(spec, [outline, { examples: [command] }]);

  expect(plan.spec!.criteria.slice(1)).toEqual([
    { id: "EX2", content: "A held-out example that no command checks. It asks for no work of its own.", verifies: [] },
  ]);
  expect(notes).toEqual(["These examples have no command, so they will be unverified: EX2."]);
});

test("misshapen and stray commands go back, and the plan is not lost for want of them", async () => {
  const answers = [{ run: "node a.mjs" }, { id: "EX9" }, { id: "EX2", criterion: "AC9" }].map((more) => ({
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

const verifies = (from: string, to: string) => ({ from, to, relation: "verifies" }) as const;
const example = (code: string, more: Partial<Item> = {}) => item(code, `secret ${code}`, { kind: "example", ...more });

test("Brunch takes an example's criterion from its edge, and the model's only where there is none", async () => {
  const contrasted = specOf(
    [
      item("R1", "Square"),
      item("AC1", "Prints"),
      item("AC2", "Refuses"),
      example("EX1", { polarity: "negative" }),
      example("EX2"),
      example("EX3"),
    ],
    {
      edges: [
        verifies("AC1", "R1"),
        verifies("AC2", "R1"),
        verifies("EX1", "AC2"),
        verifies("EX2", "AC2"),
        verifies("EX3", "R1"),
      ],
    },
  );
  const examples = [command, { id: "EX2", epic_id: "e", run }, { ...command, id: "EX3" }];
  const { plan, prompts } = await planned(contrasted, [outline, { examples }]);

  expect(plan.epics[0]!.examples.map(({ criterion }) => criterion)).toEqual(["AC2", "AC2", "AC1"]);
  expect(blockIn(prompts[1], "examples")).toBe(
    "- EX1 (negative; verifies AC2): secret EX1\n- EX2 (verifies AC2): secret EX2\n- EX3 (verifies R1): secret EX3",
  );
});

test("no example's text is in the architect's prompt or the plan, with a command or without", async () => {
  const prose = specOf([
    item("R1", "Square"),
    item("CTX1", "It squares, so secret EX1 holds."),
    example("EX1", { quote: "secret\nEX1" }),
    example("EX2"),
  ]);
  const { plan, prompts } = await planned(prose, [outline, { examples: [{ id: "EX1", epic_id: "e", run }] }]);
  const projected = Either.getOrThrow(projectPlan(prose, settingOf()));

  expect(blockIn(prompts[0], "context")).toBe("- CTX1: It squares, so [held out] holds.");
  expect(JSON.stringify([prompts[0], plan, projected])).not.toContain("secret");
});

test("an example of what is not planned is not asked for", async () => {
  const items = [
    item("R1", "Square"),
    item("R2", "Cube", { shelved: "deferred" }),
    item("AC1", "Cubes"),
    item("R3", "Root"),
  ];
  const stale = specOf(
    [...items, example("EX1"), example("EX2", { shelved: "cancelled" }), example("EX3"), example("EX4")],
    {
      edges: [
        verifies("AC1", "R2"),
        verifies("EX1", "AC1"),
        verifies("EX3", "R3"),
        ...["R3", "EX4"].map((to) => ({ from: "R1", to, relation: "rules_out" }) as const),
      ],
    },
  );
  const { plan, prompts } = await planned(stale, [outline]);
  expect([prompts.length, plan.spec!.criteria]).toEqual([1, []]);
});
