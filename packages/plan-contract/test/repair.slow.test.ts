import fc from "fast-check";
import { expect, test } from "vitest";
import { checkPlan, PLAN_LIMITS, repairPlan } from "../src/index.js";
import { anyPlan } from "./arbitrary-plans.js";
import { faultyPlan, seamTarget } from "./faulty-plans.js";
import { codes, epic, only, planOf, seeded, slice, valid } from "./plans.js";

const SEAM = "multi-slice-epic-missing-integration-seam";
const unit = { kind: "unit-test", target: "t/a.ts" };
const spec = { constraints: [{ id: "CON1", content: "Be quick." }] };
const withSlice = (more: object) => planOf([slice("parse-dates"), slice("store", more)], { spec });

test.each([
  ["self-dependency", { depends_on: ["Store", "parse-dates"] }, { depends_on: ["parse-dates"] }],
  ["dangling-dependency", { depends_on: ["nothing"] }, { depends_on: [] }],
  ["misspelt-reference", { depends_on: ["Parse_Dates "] }, { depends_on: ["parse-dates"] }],
  ["misspelt-reference", { epic_id: "E" }, {}],
  ["misspelt-reference", { derived_from: ["con1"] }, { derived_from: ["CON1"] }],
  ["misspelt-key", { dependsOn: ["parse-dates"] }, { depends_on: ["parse-dates"] }],
  ["misspelt-value", { verification: [{ ...unit, kind: "Unit_Test" }] }, { verification: [unit] }],
  ["repeated-entry", { depends_on: ["parse-dates", "PARSE-DATES"] }, { depends_on: ["parse-dates"] }],
  ["repeated-entry", { writes: ["./src/", "src"] }, { writes: ["./src/"] }],
  ["repeated-entry", { verification: [unit, { ...unit, target: "./t/a.ts" }] }, { verification: [unit] }],
  ["glob-in-path", { writes: ["src/**/*"] }, { writes: ["src"] }],
  ["slice-missing-epic", { epic_id: "other" }, {}],
  ["slice-missing-epic", { epic_id: undefined }, {}],
  ["wrong-type", { writes: "src/a.ts" }, { writes: ["src/a.ts"] }],
  ["wrong-type", { verification: unit }, { verification: [unit] }],
  ["wrong-type", { expect_red: "no" }, { expect_red: false }],
])("%s is repaired in %j", (code, faulty, sound) => {
  const { value, repairs } = repairPlan(withSlice(faulty));
  expect(value).toEqual(withSlice(sound));
  expect(repairs.map((repair) => [repair.code, ...repair.path.slice(0, 2)])).toEqual([[code, "slices", 1]]);
});

test.each([
  ["a dependency that is a likely slip", withSlice({ depends_on: ["prase-dates"] })],
  ["a dependency on an epic", withSlice({ depends_on: ["e"] })],
  ["a dependency on an item of the spec", withSlice({ depends_on: ["CON1"] })],
  ["a dependency that may be on a slice with no id", planOf([slice(""), slice("b", { depends_on: ["nothing"] })])],
  ["a reference that fits two ids", planOf([slice("a-b"), slice("a_b"), slice("c", { depends_on: ["A-B"] })])],
  ["a reference to no item of the spec", withSlice({ derived_from: ["R9"] })],
  ["a key under two spellings", withSlice({ depends_on: [], dependsOn: ["parse-dates"] })],
  ["two words where a list belongs", withSlice({ writes: "a.ts, b.ts" })],
  ["a word that stands for no list", withSlice({ writes: "none" })],
  ["a command as one text", planOf([slice("a")], { epics: [epic("e", { examples: [{ id: "x", run: "make" }] })] })],
  ["an unsafe path", withSlice({ writes: ["a", "/a", "../**"] })],
  ["an unknown epic among several", planOf([slice("a", { epic_id: "g" })], { epics: [epic("e"), epic("f")] })],
  ["a cycle", planOf([slice("a", { depends_on: ["b"] }), slice("b", { depends_on: ["a"] })])],
  ["an uncovered requirement", planOf([slice("a")], { spec: { requirements: [{ id: "R1", content: "Do." }] } })],
  ["two different slices with one id", planOf([slice("a"), slice("a", { definition: "Other." })])],
  ["a plan of a later version", planOf([slice("a", { depends_on: ["a"] })], { schema_version: 3 })],
])("%s is left to the author", (_, plan) => {
  const { value, repairs } = repairPlan(plan, { seamTarget });
  expect(repairs).toEqual([]);
  expect(value).toBe(plan);
  expect(checkPlan(value).ok).toBe(false);
});

test("a repair says what was done and where", () => {
  expect(repairPlan(withSlice({ depends_on: ["store", "nothing"] })).repairs).toEqual([
    {
      code: "self-dependency",
      message: 'Removed the dependency of the slice "store" on itself.',
      path: ["slices", 1, "depends_on", 0],
    },
    {
      code: "dangling-dependency",
      message: expect.stringContaining('"nothing"'),
      path: ["slices", 1, "depends_on", 1],
    },
  ]);
});

test("a dependency across kinds is dropped when the epics already say as much", () => {
  const plan = (ofEpic: string[], ofSlice: string[]) =>
    planOf([slice("a"), slice("b", { epic_id: "f", depends_on: ofSlice })], {
      epics: [epic("e"), epic("f", { depends_on: ofEpic })],
    });
  expect(repairPlan(plan(["e", "a"], ["e"])).value).toEqual(plan(["e"], []));
});

test("an exact copy of a slice is dropped, and makes no epic need a seam", () => {
  const epics = [epic("e", { verification: [] })];
  expect(repairPlan(planOf([slice("a"), slice("a")], { epics }), { seamTarget }).value).toEqual(
    planOf([slice("a")], { epics }),
  );
});

test("a missing seam is an error only in an emitted plan, and is added only when it can be named", () => {
  const plan = planOf([slice("a"), slice("b")], { epics: [epic("e", { verification: [unit] })] });
  expect(only(checkPlan(plan))).toMatchObject({ code: SEAM, severity: "warning" });
  expect(checkPlan(plan, { emitted: true })).toMatchObject({
    ok: false,
    findings: [{ code: SEAM, severity: "error" }],
  });
  expect(repairPlan(plan).repairs).toEqual([]);
  expect(repairPlan(plan, { seamTarget: () => "../outside.ts" }).repairs).toEqual([]);
  const repaired = valid(checkPlan(repairPlan(plan, { seamTarget }).value, { emitted: true }));
  expect(repaired.epics[0]?.verification).toEqual([unit, { kind: "integration-test", target: "tests/e.seam.test.ts" }]);
});

test("no mechanical finding outlives a repair, which leaves its input alone and has nothing to do twice", () => {
  const property = fc.property(faultyPlan, (plan) => {
    const before = structuredClone(plan);
    const { value } = repairPlan(plan, { seamTarget });
    const left = codes(checkPlan(value, { emitted: true }));
    expect(left.filter((code) => code !== "file-write-conflict" && code !== "empty-epic")).toEqual([]);
    expect(repairPlan(value, { seamTarget }).repairs).toEqual([]);
    expect(plan).toEqual(before);
  });
  fc.assert(property, seeded);
});

test("a plan that was read needs no repair", () => {
  fc.assert(
    fc.property(anyPlan, (plan) => repairPlan(plan).repairs.length === 0),
    seeded,
  );
});

test("no value makes a repair throw", () => {
  const key = fc.constantFrom(
    "id",
    "ID",
    "epics",
    "slices",
    "epic_id",
    "depends_on",
    "verification",
    "spec",
    "__proto__",
  );
  const junk = fc.anything({ key, values: [fc.constantFrom("a", "A", "", 1, true, null, undefined)], maxDepth: 3 });
  const property = fc.property(junk, junk, fc.anything({ withBigInt: true, withMap: true }), (one, other, wild) => {
    for (const plan of [
      one,
      wild,
      planOf([one, slice("a"), other], { epics: [other, epic("e")] }),
      planOf([one, other]),
    ]) {
      expect(repairPlan(repairPlan(plan, { seamTarget }).value, { seamTarget }).repairs).toEqual([]);
    }
  });
  fc.assert(property, seeded);

  const loop: Record<string, unknown> = {};
  loop.slices = [loop];
  const { proxy, revoke } = Proxy.revocable({}, {});
  revoke();
  for (const value of [loop, proxy]) expect(repairPlan(value).repairs).toEqual([]);
});

test("the largest plan is repaired, but a flood of unknown names is taken for a lost part", () => {
  const slices = Array.from({ length: PLAN_LIMITS.slices }, (_, i) =>
    slice(`s${i}`, { depends_on: [`S${i}`, `lost-${i}`] }),
  );
  const { repairs } = repairPlan(planOf(slices));
  expect(repairs).toHaveLength(PLAN_LIMITS.slices);
  expect(new Set(repairs.map(({ code }) => code))).toEqual(new Set(["self-dependency"]));
});
