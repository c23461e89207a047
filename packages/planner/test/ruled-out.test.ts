import type { Item } from "@brunchkit/intent-graph";
import * as Either from "effect/Either";
import { expect, test } from "vitest";
import { projectPlan } from "../src/index.js";
import { answerOf, blockIn, item, planned, settingOf, sliceOf, specOf, task } from "./planning.js";

const unwanted = [
  item("R2", "cloud sync"),
  item("G1", "cloud first", { kind: "goal" }),
  item("D1", "cloud store", { kind: "decision" }),
  item("A1", "cloud is up", { kind: "assumption" }),
  item("CTX1", "cloud notes"),
];
const specWith = (more: Partial<Item>) =>
  specOf(
    [
      item("R1", "Save"),
      item("CON1", "Offline", { kind: "constraint", ...more }),
      item("AC1", "cloud has it"),
      ...unwanted,
    ],
    {
      edges: [
        { from: "AC1", to: "R2", relation: "verifies" },
        { from: "R1", to: "G1", relation: "derived_from" },
        ...unwanted.map(({ code }) => ({ from: "CON1", to: code, relation: "rules_out" }) as const),
      ],
      tasks: [task("cloud-task", "R2")],
    },
  );

test("what is ruled out reaches the architect only as something not to build", async () => {
  const { prompts, notes } = await planned(specWith({}), [answerOf([sliceOf("a", ["R1"])])]);

  expect(prompts[0]!.split("\n").filter((line) => line.includes("cloud"))).toEqual(
    unwanted.slice(0, 4).map(({ code, content }) => `- ${code}: Ruled out, so do not build or assume it: ${content}`),
  );
  expect(blockIn(prompts[0], "requirements")).toBe("- R1: Save");
  expect(notes).toEqual(["R2 is not planned, as it is ruled out by CON1."]);
});

test("it gets no slice, unless what ruled it out is removed", () => {
  const served = (more: Partial<Item>) =>
    Either.getOrThrow(projectPlan(specWith(more), settingOf())).plan.slices.flatMap(({ derived_from }) => derived_from);
  expect([served({}), served({ change: "removed" }).sort()]).toEqual([["R1"], ["R1", "R2"]]);
});
