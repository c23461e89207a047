import fc from "fast-check";
import { expect, test } from "vitest";
import { applyEdits, checkPlan, editPlanText, type PlanEdit, readPlan } from "../src/index.js";
import { prose } from "./arbitrary-plans.js";
import { anyLayout, commentsOf, habitsOf } from "./layouts.js";
import { codes, epic, planOf, seeded, slice, valid } from "./plans.js";

const FILE = `# Imports.
epics:
  - id: io
    summary: "In and out"   # for now
    depends_on: []

slices:
  # Too large?
  - id: import
    epic_id: io
    definition: Read and check. # both
    expect_red: false

  - id: export
    epic_id: io
    definition: | # keep it short
      Write it out.
    depends_on: [import]
    writes: [
      "./src/export.ts", # the writer
      ]
    verification:
      - kind: unit-test
        target: tests/export.test.ts
`;

const textOf = (input: string, edits: readonly PlanEdit[]) => {
  const result = editPlanText(input, edits);
  if (!result.ok) throw new Error(`${JSON.stringify(result.findings)}\n${input}`);
  return result.text;
};

test("edits touch only their own lines, and write as the lines around them do", () => {
  const text = textOf(FILE, [
    { op: "remove_slice", id: "import" },
    { op: "add_slice", slice: { id: "read", epic_id: "io", definition: "Read.", expect_red: false } },
    { op: "set_dependencies", id: "export", depends_on: ["read"] },
    { op: "set_field", id: "io", field: "summary", value: "Files" },
    { op: "set_field", id: "export", field: "definition", value: "Write it." },
    { op: "add_file", id: "export", path: "src/csv.ts" },
    { op: "add_target", id: "export", kind: "unit-test", target: "tests/csv.test.ts" },
    { op: "add_target", id: "io", kind: "integration-test", target: "tests/io.test.ts" },
  ]);
  expect(text).toBe(`# Imports.
epics:
  - id: io
    summary: "Files"   # for now
    depends_on: []
    verification: [{ kind: integration-test, target: tests/io.test.ts }]

slices:
  # Too large?

  - id: export
    epic_id: io
    definition: Write it. # keep it short
    depends_on: [read]
    writes: [
      "./src/export.ts", # the writer
      "src/csv.ts",
      ]
    verification:
      - kind: unit-test
        target: tests/export.test.ts
      - kind: unit-test
        target: tests/csv.test.ts

  - id: read
    epic_id: io
    definition: Read.
    expect_red: false
`);
});

test("a slice that is added and then removed leaves no trace", () => {
  const added = textOf(FILE, [
    { op: "add_slice", slice: { id: "x", epic_id: "io", definition: "X", expect_red: false } },
  ]);
  expect(textOf(added, [{ op: "remove_slice", id: "x" }])).toBe(FILE);
  expect(textOf(FILE, [])).toBe(FILE);
});

test("new text does not swallow a comment that is indented beneath it", () => {
  const input = FILE.replace("# both\n", "# both\n        # and more\n");
  const text = textOf(input, [{ op: "set_field", id: "import", field: "definition", value: "One.\nTwo." }]);
  expect(text).toContain('definition: "One.\\nTwo." # both\n        # and more\n');
});

test("a key that shares its line with the dash can be removed", () => {
  const input = FILE.replace("- id: io", "- reachability: { feature: GET / }\n    id: io");
  expect(textOf(input, [{ op: "set_field", id: "io", field: "reachability", value: "" }])).toContain("  -\n    id: io");
});

test("an invalid file is refused with its lines, and a stale one as stale", () => {
  expect(editPlanText(FILE.replace("[import]", "[nope]"), [])).toMatchObject({
    ok: false,
    findings: [{ line: 3 }, { line: 18 }],
  });
  expect(codes(editPlanText(FILE, [], { baseRevision: "old" }))).toEqual(["stale-revision"]);
});

test("an edit can bring a file up to the standard of an emitted plan", () => {
  const seam = { op: "add_target", id: "io", kind: "integration-test", target: "tests/io.test.ts" };
  expect([[], [seam]].map((edits) => editPlanText(FILE, edits, { emitted: true }).ok)).toEqual([false, true]);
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
    const text = textOf(input, edits);
    expect(valid(readPlan(text))).toEqual(valid(expected));
    expect(habitsOf(text)).toEqual(habitsOf(input));
    const removesUnit = edits.some(({ op }) => op === "remove_slice" || op === "remove_epic");
    if (!removesUnit) expect(commentsOf(text), input).toEqual(commentsOf(input));
  });
  fc.assert(property, seeded);
});
