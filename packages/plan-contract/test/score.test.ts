import fc from "fast-check";
import { expect, test } from "vitest";
import { checkPlan, type Plan, PLAN_LIMITS, scorePlan, type Slice } from "../src/index.js";
import { epic, planOf, seeded, slice, valid } from "./plans.js";

const owning = (id: string, depends_on: string[], more: object = {}) =>
  slice(id, { depends_on, writes: [`src/${id}.ts`], ...more });
const diamond = valid(
  checkPlan(
    planOf(
      [
        owning("model", [], { derived_from: ["R1"] }),
        owning("left", ["model"]),
        owning("right", ["model"]),
        owning("join", ["left", "right"]),
      ],
      {
        spec: { requirements: [{ id: "R1", content: "It works." }] },
      },
    ),
  ),
);
const damaged = (id: string, fields: Partial<Slice>): Plan => ({
  ...diamond,
  slices: diamond.slices.map((each) => (each.id === id ? { ...each, ...fields } : each)),
});
const measure = (plan: Plan, name: string) => scorePlan(plan).measures.find((each) => each.name === name)!;

test("a diamond with one writer a file has a full score", () => {
  const names = ["coverage", "seams", "single-writers", "redundant-edges", "slice-size", "width"];
  expect(scorePlan(diamond)).toMatchObject({
    score: 1,
    verdict: "accept",
    measures: names.map((name) => ({ name, value: 1 })),
  });
});

test.each([
  ["coverage", 0, "reject", '"R1"', damaged("model", { derived_from: [] })],
  ["coverage", 0.75, "accept", '"left"', damaged("left", { verification: [], expect_red: false })],
  ["seams", 0, "reject", '"e"', { ...diamond, epics: diamond.epics.map((each) => ({ ...each, verification: [] })) }],
  ["single-writers", 0.75, "reject", '"left"', damaged("left", { writes: [] })],
  ["single-writers", 0.5, "reject", "no set order", damaged("left", { writes: ["src/right.ts"] })],
  ["single-writers", 0.75, "accept", "take turns", damaged("join", { writes: ["src/model.ts"] })],
  ["redundant-edges", 0.8, "accept", "join → model", damaged("join", { depends_on: ["left", "right", "model"] })],
  ["slice-size", 0.875, "accept", '"left"', damaged("left", { writes: "abcdefghij".split("") })],
  ["slice-size", 0.875, "accept", '"left"', damaged("left", { definition: "x".repeat(4000) })],
  ["width", 0, "accept", "4 of 4", damaged("right", { depends_on: ["left"] })],
  ["width", 0.5, "accept", "join", { ...diamond, slices: diamond.slices.map((each) => ({ ...each, depends_on: [] })) }],
  ["width", 0, "reject", "cycle", damaged("model", { depends_on: ["join"] })],
])("damage takes %s to %d, with the verdict %s and a note of %s", (name, value, verdict, note, plan) => {
  expect(measure(plan, name)).toMatchObject({ value, note: expect.stringContaining(note) });
  expect(scorePlan(plan).verdict).toBe(verdict);
  expect(scorePlan(plan).score).toBeLessThan(1);
});

test("an epic's gate lengthens the chain, but makes no dependency of a slice redundant", () => {
  const epics = [epic("e"), epic("f", { depends_on: ["e"] })];
  const slices = [owning("a", []), owning("b", ["a"]), owning("c", ["a"], { epic_id: "f" })];
  const plan = valid(checkPlan(planOf(slices, { epics })));
  expect(measure(plan, "width").note).toContain("3 of 3");
  expect(scorePlan(plan).score).toBe(1);
});

test("a large epic that nothing joins loses width, though another epic comes before it", () => {
  const epics = [epic("e", { depends_on: ["f"] }), epic("f")];
  const slices = [owning("setup", [], { epic_id: "f" }), ...["a", "b", "c", "d"].map((id) => owning(id, []))];
  const plan = valid(checkPlan(planOf(slices, { epics })));
  expect(measure(plan, "width")).toMatchObject({ value: 0.5, note: expect.stringContaining('"e"') });
});

test("a dependency is redundant just when the order is the same without it", () => {
  const graphs = fc.array(fc.array(fc.nat(), { maxLength: 4 }), { minLength: 1, maxLength: 70, size: "max" });
  const property = fc.property(graphs, (picks) => {
    const needs = picks.map((each, node) => (node === 0 ? [] : [...new Set(each.map((pick) => pick % node))]));
    const before: Set<number>[] = [];
    for (const direct of needs) before.push(new Set(direct.flatMap((need) => [need, ...before[need]!])));
    const edges = needs.flatMap((direct) => direct.map((need) => direct.some((other) => before[other]!.has(need))));
    const plan = valid(
      checkPlan(
        planOf(
          needs
            .map((direct, i) =>
              owning(
                `s${i}`,
                direct.map((need) => `s${need}`),
              ),
            )
            .reverse(),
        ),
      ),
    );
    const expected = edges.length === 0 ? 1 : edges.filter((implied) => !implied).length / edges.length;
    expect(Math.abs(measure(plan, "redundant-edges").value - expected)).toBeLessThan(0.001);
  });
  fc.assert(property, { ...seeded, numRuns: 100 });
});

test("the largest plan is scored, and one fault in it still shows", () => {
  const ids = Array.from({ length: PLAN_LIMITS.slices - 2 }, (_, i) => `s${i}`);
  const slices = [owning("root", []), ...ids.map((id) => owning(id, ["root"])), owning("join", [...ids, "root"])];
  expect(scorePlan(valid(checkPlan(planOf(slices))))).toMatchObject({ score: 0.999, verdict: "accept" });
});
