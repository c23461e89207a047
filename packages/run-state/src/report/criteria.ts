import { RUN_UNIT } from "@brunchkit/net-compiler/internal";
import type { RunState } from "../run-state.js";
import { criteriaOf, type CriterionEvidence, type CriterionSummary } from "../views/criteria.js";
import { firstLine } from "../wording.js";
import { code, plain, table } from "./markdown.js";

const MAX_SHOWN = 5;

/** One row for each criterion. */
export function criteriaSection(state: RunState): string[] {
  const contents = new Map(state.started.plan.spec?.criteria.map(({ id, content }) => [id, content]));
  const isFinal = state.units.get(RUN_UNIT)?.status === "done";
  const rows = criteriaOf(state).map((criterion) => {
    const { id, evidence } = criterion;
    const more = evidence.length > MAX_SHOWN ? [`and ${evidence.length - MAX_SHOWN} more`] : [];
    return [
      `${plain(id)}: ${plain(firstLine((contents.get(id) ?? "").replaceAll("**", "")))}`,
      resultOf(criterion, isFinal),
      [...evidence.slice(0, MAX_SHOWN).map(describe), ...more].join("; ") || "–",
    ];
  });
  if (rows.length === 0) return [];
  const caveat = "A criterion's evidence is what was named for it and passed. Agents name their own tests.";
  return ["## Criteria", caveat, table(["Criterion", "Result", "Evidence"], rows)];
}

function resultOf({ status, reason = "" }: CriterionSummary, isFinal: boolean): string {
  if (status === "manual") return "**check by hand**";
  if (status === "unverified") return `**unverified**: ${plain(reason)}`;
  return isFinal ? "verified" : "verified, but not in a final check";
}

function describe(evidence: CriterionEvidence): string {
  const name = plain(firstLine(evidence.name));
  if (evidence.kind === "test") return `${code(evidence.file).replaceAll("|", "\\|")} › ${name}`;
  return evidence.kind === "step" ? `probe step: ${name}` : `example ${name}`;
}
