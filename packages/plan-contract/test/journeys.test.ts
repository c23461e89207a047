import { expect, test } from "vitest";
import { checkPlan, editPlanText, fixPlanText, formatPlan, readPlan } from "../src/index.js";
import { valid } from "./plans.js";

const planWith = (probe: string, version = 2) => `schema_version: ${version}
spec:
  criteria: [{ id: AC1, content: It is listed. }]
epics:
  - id: e
    summary: Notes
    probe: { boot: [node, server.mjs], readyPath: /, ${probe} }
slices:
  - { id: a, epic_id: e, definition: Add notes., expect_red: false }
`;
const JOURNEY = `steps: [
      { request: { method: POST, path: /a, json: { n: 1, none: null, list: [true, "1", {}] } }, save: { id: /id } },
      { open: "/a/{{id}}" }, { fill: { label: Count, text: 3 } }, { click: Add }, { see: '\\{{name}}', criterion: AC1 }]`;

test("a journey keeps its JSON as written, through formatting, checking and an edit", () => {
  const plan = valid(readPlan(planWith(JOURNEY).replace("listed.", "listed., manual: true")));
  expect(plan.spec?.criteria).toMatchObject([{ manual: true }]);
  expect(plan.epics[0]?.probe?.steps).toMatchObject([
    { request: { json: { n: 1, none: null, list: [true, "1", {}] } } },
    {},
    { fill: { text: "3" } },
    {},
    {},
  ]);
  expect(valid(readPlan(formatPlan(plan)))).toEqual(plan);
  expect(checkPlan(plan)).toEqual({ ok: true, plan, findings: [] });
  const edit = { op: "set_field", id: "e", field: "summary", value: "More" };
  expect(editPlanText(planWith(JOURNEY), [edit])).toMatchObject({ text: planWith(JOURNEY).replace("Notes", "More") });
});

test.each([
  ["env: {}", "missing-key"],
  ["featurePath: /a, steps: [{ open: / }]", "invalid-probe"],
  ["steps: [{}]", "invalid-step"],
  ["steps: [{ open: /, see: Hi }]", "invalid-step"],
  ["steps: [{ open: / }, { click: Add, criterion: AC1 }, { gone: Hi }]", "invalid-step"],
  ["steps: [{ see: Hi }]", "invalid-step"],
  ["steps: [{ open: /, expect: { status: 200 } }]", "invalid-step"],
  ["steps: [{ request: { path: /, json: {}, body: a } }]", "invalid-step"],
  ['steps: [{ request: { path: "/{{id}}" }, save: { id: /id } }]', "unsaved-value"],
  ["steps: [{ open: /, criterion: AC2 }]", "dangling-spec-reference"],
  ["steps: [{ open: / }, { click: Add }]", "unchecked-action"],
  ["steps: [{ opne: / }, { see: Hi }]", "unknown-key"],
  ["steps: [{ open: //elsewhere }]", "invalid-value"],
  ["steps: [{ request: { path: / }, save: { id: id } }]", "invalid-value"],
  ["steps: [open]", "wrong-type"],
])("a probe with %s has the one finding %s", (probe, code) => {
  expect(readPlan(planWith(probe)).findings.map((finding) => finding.code)).toEqual([code]);
});

test("steps in a plan of version 1 get one error, which names the cure", () => {
  expect(readPlan(planWith("steps: [{ open: / }]", 1)).findings).toMatchObject([
    { code: "needs-version-2", line: 7, hint: expect.stringContaining("schema_version: 2") },
  ]);
});

test("a step's keys, method and criterion are repaired", () => {
  const written = planWith("steps: [{ Request: { method: post, path: / }, criterion: ac1 }]");
  expect(fixPlanText(written).text).toBe(planWith("steps: [{ request: { method: POST, path: / }, criterion: AC1 }]"));
});
