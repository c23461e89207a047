import { existsSync, lstatSync, statSync } from "node:fs";
import path from "node:path";
import type { Usage } from "@brunchkit/agent-host/internal";
import { inspectProject } from "@brunchkit/project/internal";
import type { Plan } from "@brunchkit/plan-contract";
import { badInput, rethrow } from "../capability-error.js";
import { type DraftOptions, draftPlan } from "./draft-plan.js";
import { saveFile } from "./plan-bytes.js";

/** A spec to plan, and where the plan goes. */
export interface PlanOptions extends DraftOptions {
  /** `plan.yaml` at the repository's root by default. */
  readonly out?: string | undefined;
  /** Allows `out` to be replaced. */
  readonly force?: boolean | undefined;
}

/** A plan that has been written. */
export interface PlanWritten {
  readonly file: string;
  readonly plan: Plan;
  /** What was left out, repaired or in doubt. */
  readonly notes: readonly string[];
  readonly cost: Cost;
}

/** `usd` is null when some call had no price. */
export interface Cost {
  readonly usd: number | null;
}

/** Plans a spec, and writes the plan's file. Rejects with a `CapabilityError`. */
export async function planSpec({ out, force = false, ...options }: PlanOptions): Promise<PlanWritten> {
  const surveyed = await inspectProject(options).catch(rethrow);
  const file = path.resolve(out ?? path.join(surveyed.root, "plan.yaml"));
  const { plan, text, notes, usage, logs } = await draftPlan(surveyed, options, async (_, read) => {
    if (existsSync(file) && statSync(file).isDirectory())
      throw badInput("bad-out", `${file} is a folder.`, "Give --out the name of a file.");
    const input = [...read, path.join(surveyed.root, "brunch.yaml")].find((each) => isSameFile(each, file));
    if (input !== undefined)
      throw badInput("bad-out", `The plan would replace ${input}, which it is made from.`, "Give --out another name.");
    if (!force && existsSync(path.dirname(file)) && lstatSync(file, { throwIfNoEntry: false }))
      throw badInput(
        "plan-exists",
        `${file} is there already.`,
        "Pass --force to replace it, or --out FILE for another.",
      );
  });
  saveFile(file, text, { replace: force, copy: logs && path.join(logs, "plan.yaml") });
  return { file, plan, notes, cost: costOf(usage) };
}

/** By identity, which sees through links and through a file system that ignores case. */
function isSameFile(...files: [string, string]): boolean {
  const [a, b] = files.map((file) => (existsSync(file) ? statSync(file, { bigint: true }) : undefined));
  return a !== undefined && a.dev === b?.dev && a.ino === b.ino;
}

export const costOf = (usage: readonly Usage[]): Cost => ({
  usd: usage.some(({ usd }) => usd === null)
    ? null
    : Math.round(usage.reduce((sum, { usd }) => sum + (usd ?? 0), 0) * 1e6) / 1e6,
});
