import { gapsOf, type Spec } from "@brunchkit/intent-graph";
import type { Gap } from "@brunchkit/intent-graph/internal";
import * as S from "effect/Schema";
import { type Agents, askAgent, NonBlank } from "./asking.js";
import { specReviewerPrompt } from "./prompts/spec-reviewer.js";

const Answer = S.Struct({
  findings: S.Array(
    S.Struct({ kind: S.Literal("gap", "contradiction", "uncheckable"), codes: S.Array(S.String), message: NonBlank }),
  ),
});

/** What a spec's structure shows to be wrong and, with agents, what a model finds in its words. Those have the rule `judged`. */
export async function reviewSpec(spec: Spec, agents?: Agents): Promise<Gap[]> {
  const gaps = gapsOf(spec);
  if (!agents || spec.items.length === 0) return gaps;
  const codes = new Set(spec.items.map(({ code }) => code));
  const { findings } = await askAgent(agents, {
    role: "spec-reviewer",
    unit: "spec",
    prompt: specReviewerPrompt(spec, gaps),
    tool: "submit_findings",
    shape: Answer,
    faults: (answer) =>
      answer.findings.flatMap((finding) => [
        ...finding.codes
          .filter((code) => !codes.has(code))
          .map((code) => `${JSON.stringify(code)} is not in the spec.`),
        ...(finding.kind === "contradiction" && finding.codes.length === 0
          ? ["A contradiction must name its items."]
          : []),
      ]),
  });
  return [...gaps, ...findings.map((finding) => ({ ...finding, rule: "judged" }))];
}
