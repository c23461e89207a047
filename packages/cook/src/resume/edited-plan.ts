import { statSync } from "node:fs";
import path from "node:path";
import { fingerprintPlan, type Plan, type PlanEdit } from "@brunchkit/plan-contract";
import { badInput, CookError } from "@brunchkit/project/internal";
import { readPlanFile } from "@brunchkit/project/internal/plan-file";
import type { Answer, PlanSource, RunState } from "@brunchkit/run-state/internal";
import { fileOfRun, rootOfRun } from "@brunchkit/state-folder/internal";
import * as Either from "effect/Either";
import type { ExampleSources } from "../propose/visible-examples.js";
import { mergePlans } from "../replan/merge-plans.js";

/** A plan that its user has edited, or moved to another file, since the run last read it. */
export interface EditedPlan {
  readonly plan: Plan;
  readonly source: PlanSource;
  /** What the file holds, if the planner's edits make `plan` differ from it. */
  readonly written: Plan | undefined;
  readonly warnings: readonly string[];
}

/** Reads the run's plan from its file, or from another. Undefined if it is unchanged, or if the file has gone. */
export function readEditedPlan(
  { started, units, written }: RunState,
  { folder, given }: { folder: string; given: string | undefined },
): Either.Either<EditedPlan | undefined, CookError> {
  const own = fileOfRun(folder, started.source.file);
  const file = given === undefined ? own : path.resolve(given);
  if (given === undefined && !statSync(file, { throwIfNoEntry: false })?.isFile()) return Either.right(undefined);
  const read = readPlanFile(file);
  if (!read.ok) return Either.left(new CookError("input", read.findings));
  const source = { file: path.relative(rootOfRun(folder), file), fingerprint: fingerprintPlan(read.plan) };
  if (source.fingerprint === started.source.fingerprint && file === own) return Either.right(undefined);
  const known = new Set([...units.keys(), ...written.slices.map(({ id }) => id)]);
  if (read.plan.mode !== started.plan.mode || !read.plan.slices.some(({ id }) => known.has(id))) {
    const message = `${file} now holds another plan than the run ${started.runId} was begun with.`;
    return Either.left(
      badInput(
        "another-plan",
        message,
        "Move it aside to resume with the run's own, or start a new run with `brunch cook`.",
      ),
    );
  }
  const { plan, warnings } = mergePlans({ base: written, user: read.plan, planner: started.plan });
  return Either.right({ plan, source, written: plan === read.plan ? undefined : read.plan, warnings });
}

/** The planner's edits that still wait for approval. An edit to the plan, or an answer to their halt, sets them aside. */
export function waitingEdits(
  { proposed }: RunState,
  { edited, answers }: { edited: EditedPlan | undefined; answers: readonly Answer[] },
): readonly PlanEdit[] {
  return proposed && !edited && !answers.some(({ unit }) => proposed.units.includes(unit)) ? proposed.edits : [];
}

/** The files in which a run's examples are written, once its plan is read from `source`. */
export function exampleFilesOf(
  { planFiles, started }: RunState,
  { folder, source }: { folder: string; source: PlanSource },
): Omit<ExampleSources, "plan"> {
  const absolute = (file: string): string => fileOfRun(folder, file);
  return {
    planFile: absolute(source.file),
    earlierFiles: [...planFiles].map(absolute),
    specFiles: (started.specFiles ?? []).map(absolute),
  };
}
