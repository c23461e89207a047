import path from "node:path";
import type { Usage } from "@brunchkit/agent-host";
import type { Survey } from "@brunchkit/cook";
import { formatPlan, type Plan } from "@brunchkit/plan-contract";
import {
  architectPlan,
  type Planned,
  type PlannerError,
  projectPlan,
  requirementsToBuild,
  type Setting,
} from "@brunchkit/planner";
import * as Either from "effect/Either";
import { badInput, CapabilityError } from "../capability-error.js";
import { type AgentOptions, openDesk } from "../desk.js";
import { extractAt } from "../specs/extract-spec.js";
import { readSpecSource } from "../specs/read-spec.js";
import { type Choices, chooseSetting } from "./choose-setting.js";

/** What to plan, and how. */
export interface DraftOptions extends AgentOptions, Choices {
  /** The path of a spec's file or folder. */
  readonly spec: string;
  /** False for one slice to each requirement, with no agent. */
  readonly model?: boolean | undefined;
}

/** A plan, its file's text, and what it took. */
export interface Draft {
  readonly plan: Plan;
  readonly text: string;
  /** What was left out, repaired or in doubt. */
  readonly notes: readonly string[];
  readonly usage: readonly Usage[];
  /** The folder with the agent's prompts and replies, and a copy of the plan. */
  readonly logs: string | undefined;
}

/** Plans a spec. `beforeSpending` is the caller's chance to refuse once the input is known to be sound. */
export async function draftPlan(
  site: Survey,
  options: DraftOptions,
  beforeSpending: (setting: Setting) => Promise<void>,
): Promise<Draft> {
  const { spec, findings, files } = readSpecSource(options.spec);
  const setting = chooseSetting(site, options, spec);
  const finish = ({ plan, notes }: Planned, warnings: readonly string[]): Pick<Draft, "plan" | "text" | "notes"> => ({
    plan,
    text: formatPlan(plan, {
      header: `Planned from ${path.relative(site.root, path.resolve(options.spec)) || "."}. Edit it freely; \`brunch check\` checks it.`,
    }),
    notes: [...warnings, ...notes],
  });
  const isProse = spec.format === "prose";
  const warnings = isProse ? [] : findings.map(({ message }) => message);
  if (options.model === false) {
    if (isProse)
      throw badInput(
        "no-requirements",
        "The spec has no requirements that can be read without a model.",
        'List them under a heading "Requirements", or drop --no-model.',
      );
    const projected = Either.getOrThrowWith(projectPlan(spec, setting), asBadInput);
    await beforeSpending(setting);
    return { ...finish(projected, warnings), usage: [], logs: undefined };
  }
  if (!isProse) Either.getOrThrowWith(requirementsToBuild(spec), asBadInput);

  const desk = await openDesk(site, options);
  await beforeSpending(setting);
  const source = isProse ? await extractAt(desk, files) : spec;
  const draft = finish(await desk.ask((consultant) => architectPlan(source, setting, consultant)), warnings);
  desk.keep("plan.yaml", draft.text);
  return { ...draft, usage: desk.usage, logs: desk.folder };
}

const asBadInput = ({ findings }: PlannerError): CapabilityError => new CapabilityError("input", findings);
