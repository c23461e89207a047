import { applyEdits, type Plan, type PlanEdit, type Slice } from "@brunchkit/plan-contract";
import { slugOf } from "../outline/normalise.js";
import type { Setting } from "../setting.js";
import { seamTest, targetNamer, targetsIn } from "../targets.js";

/**
 * Edits that give an integration test to each epic of several slices that `edits` change and leave without one. An epic
 * whose target they remove is left so, since that is what was asked for.
 */
export function missingSeams(before: Plan, edits: readonly PlanEdit[], setting: Setting): PlanEdit[] {
  const applied = applyEdits(before, edits);
  if (!applied.ok) return [];
  const after = applied.plan;
  const targetOf = targetNamer(setting, targetsIn(after));
  return after.epics.flatMap(({ id, verification }) => {
    const slices = slicesOf(after, id);
    const tested = slices.filter((slice) => slice.expect_red || slice.verification.length > 0);
    if (tested.length < 2 || verification.some(({ kind }) => kind === "integration-test")) return [];
    if (stateOf(before, id) === stateOf(after, id)) return [];
    if (edits.some((edit) => edit.op === "remove_target" && edit.id === id)) return [];
    return targetOf(seamTest(slugOf(id) || "epic", slices)).map((seam): PlanEdit => ({
      op: "add_target",
      id,
      ...seam,
    }));
  });
}

const slicesOf = ({ slices }: Plan, epic: string): Slice[] => slices.filter(({ epic_id }) => epic_id === epic);

const stateOf = (plan: Plan, epic: string): string =>
  JSON.stringify([plan.epics.find(({ id }) => id === epic), slicesOf(plan, epic)]);
