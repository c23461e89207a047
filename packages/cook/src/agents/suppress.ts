import path from "node:path";
import type { JsonObject, ResultTool } from "@brunchkit/agent-host/internal";
import { clip, type Work } from "@brunchkit/run-state/internal";
import type { Suppression } from "@brunchkit/verdict/internal";
import * as Schema from "effect/Schema";

export const SUPPRESS: ResultTool = {
  name: "suppress",
  description:
    "Declares why a file needs a new comment or attribute that turns a check off, or code that looks for the test runner. Call it once for each file, or for a folder of generated files. It is reviewed in full.",
  inputSchema: {
    type: "object",
    properties: { path: { type: "string" }, reason: { type: "string" } },
    required: ["path", "reason"],
    additionalProperties: false,
  },
  endsTask: false,
  record: (result, suppression) => ({ ...result, suppressions: [...suppressionsIn(result), suppression] }),
};

const isDeclaration = Schema.is(Schema.Struct({ path: Schema.NonEmptyString, reason: Schema.String }));

/** The suppressions in a writer's result. One with no reason is none. */
function suppressionsIn(result: JsonObject | undefined): { path: string; reason: string }[] {
  const given: unknown = result?.["suppressions"];
  return (Array.isArray(given) ? given : [])
    .filter((each) => isDeclaration(each))
    .filter(({ reason }) => reason.trim() !== "")
    .map((each) => ({ path: path.posix.normalize(each.path).replace(/\/$/, ""), reason: clip(each.reason, 2000) }));
}

/** What a unit's writers have declared, with one more turn's result. A later reason for a path replaces an earlier one. */
export function suppressionsAfter({ suppressions = [] }: Work, result: JsonObject | undefined): Suppression[] {
  const latest = new Map(suppressionsIn(result).map((each) => [each.path, each]));
  return [...suppressions.filter((each) => each.byUser || !latest.has(each.path)), ...latest.values()];
}
