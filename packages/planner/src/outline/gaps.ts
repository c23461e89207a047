import { plural, someOf } from "@brunchkit/documents/internal/wording";
import { type Spec, workOf } from "@brunchkit/intent-graph";
import { checkPlan, type Finding, type Plan } from "@brunchkit/plan-contract";
import { describeFinding } from "../consult.js";
import { isNew, type Setting } from "../setting.js";

/** What a valid plan leaves unbuilt, untested or to chance. All but `conflicts` hold the spec's codes. */
export interface Gaps {
  /** Requirements that its author took for constraints. */
  readonly unbuilt: readonly string[];
  /** Requirements and criteria that no slice with a target serves. */
  readonly untested: readonly string[];
  readonly unverified: readonly string[];
  /** Those of the unverified criteria that no slice serves at all, though a program could check them. */
  readonly unserved: readonly string[];
  readonly conflicts: readonly Finding[];
}

export function gapsOf(plan: Plan, source: Spec): Gaps {
  const { requirements = [], criteria = [] } = plan.spec ?? {};
  const planned = new Set(requirements.map(({ id }) => id));
  const tested = new Set(
    plan.slices.flatMap(({ verification, derived_from }) => (verification.length > 0 ? derived_from : [])),
  );
  const served = new Set(plan.slices.flatMap(({ derived_from }) => derived_from));
  const outside = (codes: ReadonlySet<string>): typeof criteria =>
    criteria.filter(({ id, verifies }) => ![id, ...verifies].some((code) => codes.has(code)));
  return {
    unbuilt: workOf(source)
      .requirements.map(({ code }) => code)
      .filter((code) => !planned.has(code)),
    untested: [...planned].filter((id) => !tested.has(id)),
    unverified: outside(tested).map(({ id }) => id),
    unserved: outside(served).flatMap(({ id, manual }) => (manual ? [] : id)),
    conflicts: checkPlan(plan).findings.filter(({ code }) => code === "file-write-conflict"),
  };
}

const said = (codes: readonly string[], sentence: string): string[] => (codes.length > 0 ? [sentence] : []);

/** Why a plan that is valid would still land work that nothing has tested, or too little of it. */
export function objectionsTo(plan: Plan, { unbuilt }: Gaps, setting: Setting): string[] {
  const { requirements = [], criteria = [] } = plan.spec ?? {};
  const reasons: string[] = [];
  if (unbuilt.length > requirements.length)
    reasons.push(
      `Most requirements (${unbuilt.length} of ${unbuilt.length + requirements.length}) are in non_buildable: ${someOf(unbuilt, 200)}. Give a slice to each one that describes behaviour.`,
    );
  // Where there is code, a whole plan may well be a migration. Where there is none, there is nothing to refactor.
  if (isNew(setting) && criteria.length > 0 && plan.slices.every(({ verification }) => verification.length === 0))
    reasons.push(
      "Every slice has expect_red: false, so nothing would test the spec's criteria. Leave expect_red out of each slice that adds behaviour.",
    );
  return reasons;
}

/**
 * The gaps that may be oversights, for the architect. `expect_red: false` is none: it was chosen, as it must be for docs or
 * a refactor, and to ask again would cost a call. The user is told of it instead.
 */
export const adviceOn = ({ unbuilt, unserved, conflicts }: Gaps): string[] => [
  ...said(
    unbuilt,
    `These requirements are in non_buildable, so nobody will build them: ${someOf(unbuilt, 200)}. Give a slice to each one that describes behaviour.`,
  ),
  ...said(
    unserved,
    `No slice serves these criteria, so they will be unverified: ${someOf(unserved, 1000)}. Name each in the derived_from of the slice that meets it, unless no test could show it.`,
  ),
  ...conflicts.map(describeFinding),
];

/** The gaps, for the plan's reader. Each unbuilt requirement has a note already. */
export const notesOn = ({ untested, unverified, conflicts }: Gaps): string[] => [
  ...said(
    untested,
    `No test will show that these requirements are met, as their slices have expect_red: false: ${someOf(untested, 10)}.`,
  ),
  ...said(
    unverified,
    `${plural(unverified.length, "criterion", "criteria")} will be unverified: ${someOf(unverified, 10)}. To have one tested, name it in the derived_from of a slice with a target.`,
  ),
  ...conflicts.map(describeFinding),
];
