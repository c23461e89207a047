import { expect, test } from "vitest";
import { editPlanText } from "../src/index.js";
import { codes, editedText } from "./plans.js";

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

test("edits touch only their own lines, and write as the lines around them do", () => {
  const text = editedText(FILE, [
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
  const added = editedText(FILE, [
    { op: "add_slice", slice: { id: "x", epic_id: "io", definition: "X", expect_red: false } },
  ]);
  expect(editedText(added, [{ op: "remove_slice", id: "x" }])).toBe(FILE);
  expect(editedText(FILE, [])).toBe(FILE);
});

test("new text does not swallow a comment that is indented beneath it", () => {
  const input = FILE.replace("# both\n", "# both\n        # and more\n");
  const text = editedText(input, [{ op: "set_field", id: "import", field: "definition", value: "One.\nTwo." }]);
  expect(text).toContain('definition: "One.\\nTwo." # both\n        # and more\n');
});

test("a key that shares its line with the dash can be removed", () => {
  const input = FILE.replace("- id: io", "- reachability: { feature: GET / }\n    id: io");
  expect(editedText(input, [{ op: "set_field", id: "io", field: "reachability", value: "" }])).toContain(
    "  -\n    id: io",
  );
});

/** With two tested slices, the epic lacks an integration test. */
const SEAMLESS = FILE.replace("expect_red: false", "verification: [{ kind: unit-test, target: tests/import.test.ts }]");

test("an invalid file is refused with its lines, and a stale one as stale", () => {
  expect(editPlanText(SEAMLESS.replace("[import]", "[nope]"), [])).toMatchObject({
    ok: false,
    findings: [{ line: 3 }, { line: 18 }],
  });
  expect(codes(editPlanText(FILE, [], { baseRevision: "old" }))).toEqual(["stale-revision"]);
});

test("an edit can bring a file up to the standard of an emitted plan", () => {
  const seam = { op: "add_target", id: "io", kind: "integration-test", target: "tests/io.test.ts" };
  expect([[], [seam]].map((edits) => editPlanText(SEAMLESS, edits, { emitted: true }).ok)).toEqual([false, true]);
});
