import * as Effect from "effect/Effect";
import { onlyRelocks, patchOf } from "../patch.js";
import { risksOf } from "../risk.js";
import type { Step } from "../step.js";

/** A line that a patch takes out, other than an import, which new tests often have to extend. */
const LOST_LINE = /^-(?!-- |(import|from|use) |\s*$)/m;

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
    const { roleOf } = kitchen.freeze;
    if (unfrozen.some((path) => roleOf(path) === "manifest"))
      return decided("full", ["it changes how tests or gates run"]);
    const wish = kitchen.policy.review;
    const grown = unfrozen.filter((path) => input.brief.targets.includes(path));
    const patch = wish === "auto" || grown.length > 0 ? yield* patchOf(input) : [];
    if (patch.some(({ path, text }) => grown.includes(path) && LOST_LINE.test(text)))
      return decided("full", ["it rewrites a part of an old test file"]);
    if (wish !== "auto") return decided(wish === "off" ? "none" : wish, [`--review ${wish}`]);

    const sections = patch.filter(({ path }) => roleOf(path) === "source");
    const risks = risksOf({ sections, dependencies, unfrozen: unfrozen.filter((path) => !grown.includes(path)) });
    if (onlyRelocks(input)) risks.push("a lockfile that changes with no manifest");
    return decided(risks.length > 0 ? "full" : "light", risks);
  });
