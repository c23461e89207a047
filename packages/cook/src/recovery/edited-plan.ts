import { statSync } from "node:fs";
import path from "node:path";
import { applyEdits, fingerprintPlan, type Plan } from "@brunchkit/plan-contract";
import * as Either from "effect/Either";
import { badInput, CookError } from "../cook-error.js";
import { readPlanFile } from "../plan-file.js";
import type { PlanSource } from "../run/run-event.js";
import type { RunState } from "../run/run-state.js";

/** A plan that its user has edited since the run last read it. */
export interface EditedPlan {
  readonly plan: Plan;
  readonly source: PlanSource;
  readonly warnings: readonly string[];
}

/** Reads the run's plan from its file, or from another. Undefined if it is unchanged, or if the file has gone. */
export function readEditedPlan(
  { started, units, revisions }: RunState,
  { root, given }: { root: string; given: string | undefined },
): Either.Either<EditedPlan | undefined, CookError> {
  const file = given === undefined ? path.resolve(root, started.source.file) : path.resolve(given);
  if (given === undefined && !statSync(file, { throwIfNoEntry: false })?.isFile()) return Either.right(undefined);
  const read = readPlanFile(file);
  if (!read.ok) return Either.left(new CookError("input", read.findings));
  const source = { file: path.relative(root, file), fingerprint: fingerprintPlan(read.plan) };
  if (source.fingerprint === started.source.fingerprint) return Either.right(undefined);
  if (read.plan.mode !== started.plan.mode || !read.plan.slices.some(({ id }) => units.has(id))) {
    const message = `${file} now holds another plan than the run ${started.runId} was begun with.`;
    return Either.left(
      badInput(
        "another-plan",
        message,
        "Move it aside to resume with the run's own, or start a new run with `brunch cook`.",
      ),
    );
  }
  // The planner's edits were never written to the user's file, so they are made again on what it now says.
  const replanned = revisions.flatMap(({ edits = [] }) => edits);
  const again = applyEdits(read.plan, replanned);
  const warnings = again.ok
    ? []
    : ["The planner's earlier edits do not fit the plan as you have edited it, so it is taken as you wrote it."];
  return Either.right({ plan: again.ok ? again.plan : read.plan, source, warnings });
}
