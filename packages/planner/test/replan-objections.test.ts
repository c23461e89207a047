import { applyEdits } from "@brunchkit/plan-contract";
import { expect, test } from "vitest";
import { epicOf, planOf, sliceOf } from "../../../tools/testing/random-plans.js";
import { replanObjections } from "../src/edits/replan-objections.js";

const plan = planOf(
  [
    sliceOf("hard", { derived_from: ["R1"] }),
    sliceOf("landed", { derived_from: ["R1"] }),
    sliceOf("docs", { expect_red: false, verification: [] }),
  ],
  {
    spec: { requirements: [{ id: "R1", content: "Hard." }], criteria: [], constraints: [] },
    epics: [
      epicOf("e", {
        reachability: { feature: "GET /hard" },
        examples: [{ id: "x", run: ["node", "--version"], expect: {} }],
      }),
    ],
  },
);
const remove = (id: string) => ({ op: "remove_slice", id });
const part = (more = {}) => ({ op: "add_slice", slice: sliceOf("part", { derived_from: ["R1"], ...more }) });
const give = (id: string) => ({ op: "add_target", id, kind: "unit-test", target: "tests/hard.test.mjs" });
const set = (id: string, field: string, value: unknown) => ({ op: "set_field", id, field, value });
const again = { op: "add_epic", epic: { id: "e", summary: "E", reachability: { feature: "GET /hard" } } };

function objectionsTo(edits: readonly object[]): string {
  const applied = applyEdits(plan, edits);
  if (!applied.ok) throw new Error(applied.findings[0]?.message);
  return replanObjections({ plan, settled: ["landed"] }, applied.edits, applied.plan).join("\n");
}

test.each(["part", "e"])("a split that leaves the target with %s is allowed", (heir) => {
  expect(objectionsTo([remove("hard"), part(), give(heir)])).toBe("");
});

test.each([
  ["drops a target", [remove("hard"), part()], /tests\/hard\.test\.mjs/],
  ["leaves a target where no test must fail", [remove("hard"), part(), give("docs")], /tests fail first/],
  ["leaves a requirement only with what has landed", [set("hard", "derived_from", [])], /R1/],
  ["drops a slice that has no target", [remove("docs"), part()], /"docs" must stay/],
  ["excuses a slice from red", [set("hard", "expect_red", false)], /must fail first/],
  ["adds a slice that is excused", [part({ expect_red: false })], /must fail first/],
  ["asks for another feature", [set("e", "reachability", "GET /")], /must keep its probe/],
  ["makes an epic anew without its examples", [{ op: "remove_epic", id: "e" }, again], /must keep its probe/],
  ["changes what has landed", [set("landed", "definition", "Less.")], /has landed/],
])("a replan that %s is refused", (_, edits, reason) => {
  expect(objectionsTo(edits)).toMatch(reason);
});
