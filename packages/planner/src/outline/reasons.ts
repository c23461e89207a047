import type { Finding } from "@brunchkit/plan-contract";
import { describeFinding } from "../consult.js";

/** A check's hints are for someone who edits a plan's file. An architect can set neither targets nor the spec. */
const HINTS: Readonly<Record<string, string>> = {
  "no-slices": "Add slices, each with an id, an epic_id, a definition, writes and derived_from.",
  "uncovered-requirement": "Name it in the derived_from of the slice that builds it.",
  "dangling-spec-reference": "Use only the codes of the spec's requirements and criteria, as they are given above.",
};

/** A plan's errors, in terms of what its architect can change. */
export function reasonsFor(findings: readonly Finding[]): string[] {
  const own = findings.filter(({ path }) => !path?.includes("verification"));
  if (own.length === 0)
    return ["Brunch could not name a test file for every slice. Use short, distinct ids, and plain paths in writes."];
  return own.map((finding) => describeFinding({ ...finding, hint: HINTS[finding.code] ?? finding.hint }));
}
