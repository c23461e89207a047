import * as Effect from "effect/Effect";
import { patchOf } from "../patch.js";
import { risksOf } from "../risk.js";
import type { Step } from "../step.js";

/** Decides how closely the change is reviewed. A change to how the work is judged always gets a full review. */
export const triage: Step<"triage"> = (input) =>
  Effect.gen(function* () {
    const { kitchen, unit, work } = input;
    const { files = [], dependencies = [], unfrozen = [] } = unit.evidence.audit ?? {};
    const decided = (
      depth: "none" | "light" | "full",
      reasons: string[],
    ): Effect.Effect.Success<ReturnType<Step<"triage">>> => ({
      outcome: depth === "none" ? "no-review" : "review",
      evidence: { triage: { depth, reasons } },
    });
    if (files.length === 0) return decided("none", ["nothing changed"]);
    if (work.amendments.length > 0) return decided("full", ["it amends old tests or their configuration"]);
    const wish = kitchen.policy.review;
    if (wish !== "auto") return decided(wish === "off" ? "none" : wish, [`--review ${wish}`]);

    const sections = (yield* patchOf(input)).filter(({ path }) => kitchen.freeze.roleOf(path) === "source");
    const risks = risksOf({
      sections,
      dependencies,
      unfrozen: unfrozen.filter((path) => !input.brief.targets.includes(path)),
    });
    return decided(risks.length > 0 ? "full" : "light", risks);
  });
