import { expect, test } from "vitest";
import { checkPlan, formatPlan } from "../src/index.js";
import { planOf, slice, valid } from "./plans.js";

test("a plan is written without its defaults, short lists inline, long text folded and units apart", () => {
  const writes = ["one", "two", "three", "four"].map((name) => `src/a/rather/deep/folder/${name}.ts`);
  const plan = planOf(
    [
      slice("store", { definition: "Keep every link that is given. ".repeat(5).trim(), derived_from: ["R1"], writes }),
      slice("1.10", {
        definition: "Say how:\n- to add\n- to list\n",
        depends_on: ["store"],
        expect_red: false,
        verification: [],
      }),
    ],
    { profile: "node-test", spec: { requirements: [{ id: "R1", content: "Links: kept" }] } },
  );
  expect(formatPlan(valid(checkPlan(plan)), { header: "From links.md\n\nEdit freely.\n" })).toBe(`# From links.md
#
# Edit freely.

schema_version: 1
mode: greenfield
profile: node-test

spec:
  requirements:
    - id: R1
      content: "Links: kept"

epics:
  - id: e
    summary: An epic
    verification: [{ kind: integration-test, target: tests/whole.test.ts }]

slices:
  - id: store
    epic_id: e
    definition: >-
      Keep every link that is given. Keep every link that is given. Keep every link that is given.
      Keep every link that is given. Keep every link that is given.
    writes:
      - src/a/rather/deep/folder/one.ts
      - src/a/rather/deep/folder/two.ts
      - src/a/rather/deep/folder/three.ts
      - src/a/rather/deep/folder/four.ts
    derived_from: [R1]
    verification: [{ kind: unit-test, target: tests/unit.test.ts }]

  - id: "1.10"
    epic_id: e
    definition: |
      Say how:
      - to add
      - to list
    depends_on: [store]
    expect_red: false
`);
});

test("the header has a default, and an empty one is left out", () => {
  const plan = valid(checkPlan(planOf([slice("a")])));
  expect(formatPlan(plan)).toMatch(/^# A Brunch plan/);
  expect(formatPlan(plan, { header: "" })).toMatch(/^schema_version/);
});
