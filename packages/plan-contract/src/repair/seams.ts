import { quote, type Shape } from "@brunchkit/documents/internal";
import type { Plan } from "../plan.js";
import { normalisePath } from "../repository-path.js";
import { idProblem } from "../rules/ids.js";
import { planPathProblem } from "../rules/paths.js";
import { sizesOfTestedEpics } from "../rules/structure.js";
import type { Fix } from "./repair.js";

/** Gives an integration target to each epic of several slices that has none. */
export function* seamFixes(
  plan: Plan,
  isFaulty: Shape["isFaulty"],
  seamTarget: (epicId: string) => string,
): Generator<Fix> {
  const sizes = sizesOfTestedEpics(plan);
  for (const [index, { id, verification }] of plan.epics.entries()) {
    const list = ["epics", index, "verification"];
    if ((sizes.get(id) ?? 0) < 2 || verification.some(({ kind }) => kind === "integration-test")) continue;
    // The caller builds a file name from the id, so it is given only ids that are safe in one.
    if (id === "" || idProblem(id) || isFaulty(list)) continue;
    const target = seamTarget(id);
    if (planPathProblem(target) || normalisePath(target).startsWith("-")) continue;
    const seam = { kind: "integration-test", target };
    yield {
      code: "multi-slice-epic-missing-integration-seam",
      message: `Gave the epic ${quote(id)} the integration target ${quote(target)}.`,
      patch:
        verification.length === 0
          ? { op: "set", path: list, value: [seam] }
          : { op: "insert", path: [...list, verification.length], value: seam },
    };
  }
}
