import fc from "fast-check";
import { expect, test } from "vitest";
import {
  applyEdits,
  checkPlan,
  fixPlanText,
  formatPlan,
  type PlanEdit,
  readDocument,
  readPlan,
  repairPlan,
} from "../src/index.js";
import { anyPlan, anyText, prose } from "./arbitrary-plans.js";
import { faultyPlan, seamTarget } from "./faulty-plans.js";
import { anyLayout, commentsOf, habitsOf } from "./layouts.js";
import { editedText, epic, planOf, seeded, slice, valid } from "./plans.js";

test("any plan, under any header, is read back equal", () => {
  const roundTrip = fc.property(anyPlan, anyText, (plan, header) => {
    expect(valid(readPlan(new TextEncoder().encode(formatPlan(plan, { header }))))).toEqual(plan);
  });
  fc.assert(roundTrip, seeded);
});

test("any text is read back equal, and no line ends in a space", () => {
  const roundTrip = fc.property(prose, (definition) => {
    const plan = valid(checkPlan(planOf([slice("a", { definition, derived_from: [definition] })])));
    const text = formatPlan(plan);
    expect(valid(readPlan(text))).toEqual(plan);
    expect(text).not.toMatch(/[ \t]\n/);
  });
  fc.assert(roundTrip, { ...seeded, numRuns: 2000 });
});

test("in any layout, a file gets the repairs that its value gets, and keeps its comments and habits", () => {
  const property = fc.property(faultyPlan, anyLayout, (plan, layout) => {
    const input = layout(plan);
    fc.pre(readDocument(input, {}).ok);
    const { text = input, repairs } = fixPlanText(input, { seamTarget });
    const repaired = repairPlan(plan, { seamTarget });
    expect(repairs, input).toEqual(repaired.repairs);
    expect(readPlan(text)).toMatchObject({ ok: true, plan: valid(checkPlan(repaired.value)) });
    expect(commentsOf(text), input).toEqual(commentsOf(input));
    expect(habitsOf(text)).toEqual(habitsOf(input));
  });
  fc.assert(property, seeded);
});

const start = planOf(
  [
    slice("a", { expect_red: false, depends_on: [], writes: ["./x", "y", "x"] }),
    slice("b", { expect_red: false, depends_on: null, writes: ["x"], definition: "Two\nlines.\n" }),
    slice("c", { epic_id: "f", depends_on: ["a", "b"], writes: ["x"] }),
    slice("d", { epic_id: "f", verification: [], writes: ["x"], expect_red: false }),
  ],
  { epics: [epic("e", { reachability: { feature: "GET /" } }), epic("f"), epic("spare")] },
);
const id = fc.constantFrom("a", "b", "c", "d");
const added = (name: string) =>
  prose.map((definition) => ({ id: name, epic_id: "e", definition, writes: ["n"], expect_red: false }));
const anyEdits: fc.Arbitrary<PlanEdit[]> = fc.uniqueArray(
  fc.oneof(
    fc
      .constantFrom("m", "1.0")
      .chain(added)
      .map((each): PlanEdit => ({ op: "add_slice", slice: each })),
    prose.map((summary): PlanEdit => ({ op: "add_epic", epic: { id: "g", summary } })),
    fc.constantFrom<PlanEdit[]>(
      { op: "remove_slice", id: "d" },
      { op: "remove_slice", id: "c" },
      { op: "remove_epic", id: "spare" },
      { op: "remove_target", id: "a", target: "tests/unit.test.ts" },
      { op: "remove_target", id: "f", target: "tests/whole.test.ts" },
      { op: "set_field", id: "b", field: "expect_red", value: true },
      { op: "set_field", id: "c", field: "expect_red", value: false },
      { op: "set_dependencies", id: "b", depends_on: ["a"] },
    ),
    fc.tuple(id, prose).map(([each, value]): PlanEdit => ({ op: "set_field", id: each, field: "definition", value })),
    fc
      .tuple(fc.constantFrom("e", "f"), fc.constantFrom("", "GET /a: b"))
      .map(([each, value]): PlanEdit => ({ op: "set_field", id: each, field: "reachability", value })),
    fc
      .shuffledSubarray(["a", "b", "d"])
      .map((depends_on): PlanEdit => ({ op: "set_dependencies", id: "c", depends_on })),
    fc.tuple(id, fc.constantFrom("z", "[z]")).map(([each, path]): PlanEdit => ({ op: "add_file", id: each, path })),
    id.map((each): PlanEdit => ({ op: "remove_file", id: each, path: "x" })),
    id.map((each): PlanEdit => ({ op: "add_target", id: each, kind: "unit-test", target: "t.ts" })),
  ),
  { minLength: 1, maxLength: 8, selector: (edit) => JSON.stringify(edit) },
);

test("in any layout, the edited file reads as the edited plan, and keeps its comments and habits", () => {
  const plan = valid(checkPlan(start));
  const property = fc.property(anyEdits, anyLayout, (edits, layout) => {
    const input = layout(start);
    const expected = applyEdits(plan, edits);
    fc.pre(expected.ok && readPlan(input).ok);
    const text = editedText(input, edits);
    expect(valid(readPlan(text))).toEqual(valid(expected));
    expect(habitsOf(text)).toEqual(habitsOf(input));
    const removesUnit = edits.some(({ op }) => op === "remove_slice" || op === "remove_epic");
    if (!removesUnit) expect(commentsOf(text), input).toEqual(commentsOf(input));
  });
  fc.assert(property, seeded);
});
