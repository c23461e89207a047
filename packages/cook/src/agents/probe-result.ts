import type { JsonObject, ResultTool } from "@brunchkit/agent-host/internal";
import { checkPlan } from "@brunchkit/plan-contract";
import type { Probe } from "@brunchkit/plan-contract/internal";

const text = { type: "string" };
const texts = { type: "object", additionalProperties: text };
const object = (properties: JsonObject, required: string[] = []): JsonObject => ({
  type: "object",
  properties,
  required,
  additionalProperties: false,
});
const expect = object({ status: { type: "integer" }, includes: text });

const STEP = object({
  request: object({ method: text, path: text, headers: texts, json: {}, body: text }, ["path"]),
  expect,
  save: texts,
  open: text,
  fill: object({ label: text, text }, ["label", "text"]),
  click: text,
  see: text,
  gone: text,
  criterion: text,
});

export const REPORT_PROBE: ResultTool = {
  name: "report_probe",
  description: "Ends your task with the probe: either its steps, or the featurePath of a single request.",
  inputSchema: object(
    {
      boot: { type: "array", items: text },
      readyPath: text,
      env: texts,
      steps: { type: "array", items: STEP },
      featurePath: text,
      method: text,
      body: text,
      expect,
    },
    ["boot", "readyPath"],
  ),
  endsTask: true,
  record: (_, probe) => probe,
};

/** The probe in a grounder's result, held to the rules of one in a plan, warnings too; or what is wrong with it. */
export function probeIn(result: JsonObject | undefined): Probe | string | undefined {
  if (result === undefined || result["blocked"]) return undefined;
  const checked = checkPlan({
    schema_version: 2,
    epics: [{ id: "epic", summary: "Epic", probe: result["probe"] ?? result }],
    slices: [{ id: "slice", epic_id: "epic", definition: "Slice", expect_red: false }],
  });
  const faults = checked.findings.filter(({ severity, path }) => severity === "error" || path?.includes("probe"));
  if (checked.ok && faults.length === 0) return checked.plan.epics[0]?.probe;
  const said = faults.map(({ message, hint = "" }) => `${message.replaceAll("epics[0].", "")} ${hint}`.trim());
  return `The result is not a valid probe: ${said.join(" ")}`;
}
