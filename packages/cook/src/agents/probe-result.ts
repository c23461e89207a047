import type { JsonObject, ResultTool } from "@brunchkit/agent-host";
import { checkPlan, type Probe } from "@brunchkit/plan-contract";

const text = { type: "string" };

export const REPORT_PROBE: ResultTool = {
  name: "report_probe",
  description: "Ends your task with the probe.",
  inputSchema: {
    type: "object",
    properties: {
      boot: { type: "array", items: text },
      readyPath: text,
      featurePath: text,
      method: text,
      body: text,
      env: { type: "object", additionalProperties: text },
      expect: {
        type: "object",
        properties: { status: { type: "integer" }, includes: text },
        additionalProperties: false,
      },
    },
    required: ["boot", "readyPath", "featurePath"],
    additionalProperties: false,
  },
  endsTask: true,
  record: (_, probe) => probe,
};

/** The probe in a grounder's result, held to the same rules as one in a plan; or what is wrong with it. */
export function probeIn(result: JsonObject | undefined): Probe | string | undefined {
  if (result === undefined || result["blocked"]) return undefined;
  const checked = checkPlan({
    epics: [{ id: "epic", summary: "Epic", probe: result["probe"] ?? result }],
    slices: [{ id: "slice", epic_id: "epic", definition: "Slice", expect_red: false }],
  });
  if (checked.ok) return checked.plan.epics[0]?.probe;
  return `The result is not a valid probe: ${checked.findings.map(({ message }) => message.replaceAll("epics[0].", "")).join(" ")}`;
}
