import { Ajv } from "ajv";
import { expect, test } from "vitest";
import { applyEdits, checkPlan, describeEdit, fingerprintPlan, type PlanEdit, planEditsSchema } from "../src/index.js";
import { codes, epic, planOf, slice, valid } from "./plans.js";

const plan = valid(
  checkPlan(
    planOf(
      [
        slice("read", { writes: ["src/read.ts"], derived_from: ["R1"] }),
        slice("store", { depends_on: ["read"] }),
        slice("show", { epic_id: "f" }),
      ],
      {
        spec: { requirements: [{ id: "R1", content: "Reads." }] },
        epics: [epic("e"), epic("f", { reachability: { feature: "GET /" } })],
      },
    ),
  ),
);
const docs = { id: "docs", epic_id: "e", definition: "Write\nit up.", depends_on: ["read"], expect_red: false };
const harmless: PlanEdit = { op: "set_field", id: "e", field: "summary", value: "Reading" };

const EVERY_EDIT: readonly (readonly [PlanEdit, string])[] = [
  [{ op: "add_slice", slice: docs }, 'Add the slice "docs" to "e", after "read": "Write\\nit up.".'],
  [{ op: "add_epic", epic: { id: "g", summary: "Later" } }, 'Add the epic "g": "Later".'],
  [{ op: "set_field", id: "show", field: "epic_id", value: "g" }, 'Move "show" to the epic "g".'],
  [{ op: "set_field", id: "f", field: "reachability", value: "" }, 'Remove the reachability intent of "f".'],
  [{ op: "remove_epic", id: "f" }, 'Remove the epic "f".'],
  [{ op: "remove_slice", id: "store" }, 'Remove the slice "store".'],
  [harmless, 'Set the summary of "e" to "Reading".'],
  [{ op: "set_field", id: "g", field: "reachability", value: "GET /a" }, 'Set the reachability of "g" to "GET /a".'],
  [{ op: "set_field", id: "show", field: "derived_from", value: ["R1"] }, 'Derive "show" from "R1".'],
  [
    { op: "set_field", id: "show", field: "expect_red", value: false },
    'Stop requiring that the tests of "show" fail first.',
  ],
  [{ op: "set_dependencies", id: "g", depends_on: ["e"] }, 'Make "g" depend on "e".'],
  [{ op: "add_file", id: "read", path: "./lib/" }, 'Add "./lib/" to what "read" writes.'],
  [{ op: "remove_file", id: "read", path: "./src/read.ts" }, 'Remove "./src/read.ts" from what "read" writes.'],
  [{ op: "add_target", id: "g", kind: "unit-test", target: "g.ts" }, 'Add the unit-test target "g.ts" to "g".'],
  [
    { op: "remove_target", id: "show", target: "tests/unit.test.ts" },
    'Remove the target "tests/unit.test.ts" from "show".',
  ],
];
const edits = EVERY_EDIT.map(([edit]) => edit);

test("every kind of edit fits the schema, and is made in order on a copy", () => {
  expect(new Ajv({ strict: true }).validate(planEditsSchema, { edits })).toBe(true);
  const before = structuredClone(plan);
  const result = applyEdits(plan, { edits }, { baseRevision: fingerprintPlan(plan) });
  const later = { summary: "Later", depends_on: ["e"], reachability: { feature: "GET /a" } };
  const expected = checkPlan({
    spec: plan.spec,
    epics: [
      epic("e", { summary: "Reading" }),
      epic("g", { ...later, verification: [{ kind: "unit-test", target: "g.ts" }] }),
    ],
    slices: [
      slice("read", { writes: ["lib"], derived_from: ["R1"] }),
      docs,
      slice("show", { epic_id: "g", derived_from: ["R1"], expect_red: false, verification: [] }),
    ],
  });
  expect(result).toEqual({ ...expected, ok: true, edits });
  expect(applyEdits(plan, edits)).toEqual(result);
  expect(plan).toEqual(before);
});

test.each(EVERY_EDIT)("%j is described in a sentence", (edit, sentence) => expect(describeEdit(edit)).toBe(sentence));

test("edits for another revision are refused", () => {
  const moved = valid(applyEdits(plan, [harmless]));
  expect(codes(applyEdits(moved, [], { baseRevision: fingerprintPlan(plan) }))).toEqual(["stale-revision"]);
});

test("adding what is already there changes nothing", () => {
  expect(valid(applyEdits(plan, [{ op: "add_file", id: "read", path: "./src/read.ts" }]))).toEqual(plan);
});

test.each([
  ["wrong-type", "remove it"],
  ["missing-key", {}],
  ["invalid-value", { op: "rename_slice", id: "read" }],
  ["missing-key", { op: "add_file", id: "read" }],
  ["unknown-key", { op: "add_epic", epic: { id: "g", summary: "G", probe: {} } }],
  ["invalid-value", { op: "set_field", id: "read", field: "id", value: "x" }],
  ["wrong-type", { op: "set_field", id: "read", field: "expect_red", value: "no" }],
  ["not-json", { op: "remove_slice", id: () => "read" }],
  ["unknown-unit", { op: "remove_slice", id: "raed" }],
  ["unknown-unit", { op: "set_field", id: "e", field: "definition", value: "x" }],
  ["duplicate-slice-id", { op: "add_slice", slice: { ...docs, id: "f" } }],
  ["not-listed", { op: "remove_file", id: "read", path: "src" }],
  ["not-listed", { op: "remove_target", id: "e", target: "none.ts" }],
  ["invalid-path", { op: "add_file", id: "read", path: "/src/read.ts" }],
  ["invalid-value", { op: "set_field", id: "read", field: "definition", value: " " }],
  ["dependency-cycle", { op: "set_dependencies", id: "read", depends_on: ["store"] }],
  ["uncovered-requirement", { op: "set_field", id: "read", field: "derived_from", value: [] }],
  ["slice-missing-epic", { op: "remove_epic", id: "f" }],
  ["slice-missing-verification", { op: "remove_target", id: "show", target: "tests/unit.test.ts" }],
])("%s is laid to %j, and nothing is made", (code, edit) => {
  expect(applyEdits(plan, [harmless, harmless, edit, harmless])).toEqual({
    ok: false,
    findings: [expect.objectContaining({ code, edit: 2, message: expect.stringContaining("edits[2]") })],
  });
});

test("faults are traced to their edits though later ones move the slices", () => {
  const { findings } = applyEdits(plan, [
    { op: "set_dependencies", id: "show", depends_on: ["ghost"] },
    { op: "remove_slice", id: "read" },
    harmless,
  ]);
  expect(findings.map(({ code, edit }) => [code, edit])).toEqual([
    ["dangling-dependency", 1],
    ["dangling-dependency", 0],
    ["uncovered-requirement", 1],
  ]);
});

test("a fault that the plan already had is laid to no edit", () => {
  const open = valid(applyEdits(plan, [{ op: "remove_target", id: "e", target: "tests/whole.test.ts" }]));
  const { ok, findings } = applyEdits(open, [{ op: "add_slice", slice: docs }], { emitted: true });
  expect([ok, findings.map(({ edit }) => edit)]).toEqual([false, [undefined]]);
});

test.each([undefined, null, 3, "edits", {}, { edits: {} }])("%j is refused as edits", (input) => {
  expect(applyEdits(plan, input).ok).toBe(false);
});
