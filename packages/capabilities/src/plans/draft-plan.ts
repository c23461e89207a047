import path from "node:path";
import type { Usage } from "@brunchkit/agent-host/internal";
import type { InspectedProject } from "@brunchkit/project/internal";
import { type Spec, workOf } from "@brunchkit/intent-graph";
import { formatPlan, type Plan } from "@brunchkit/plan-contract";
import { architectPlan, type Planned, type PlannerError, projectPlan } from "@brunchkit/planner";
import { requirementsToBuild, type Setting } from "@brunchkit/planner/internal";
import * as Either from "effect/Either";
import { badInput, CapabilityError } from "../capability-error.js";
import { type AgentOptions, openLoggedAgent } from "../logged-agent.js";
import { extractWith } from "../specs/extract-spec.js";
import { type ReadSpec, readSpecSource } from "../specs/read-spec.js";
import { isSpecId, storedSource } from "../specs/stored-specs.js";
import { type Choices, chooseSetting } from "./choose-setting.js";

/** What to plan, and how. */
export interface DraftOptions extends AgentOptions, Choices {
  /** The path of a spec's file or folder, or a stored spec's id. */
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
  readonly notBuilt: readonly NotBuilt[];
  readonly usage: readonly Usage[];
  /** The folder with the agent's prompts and replies, and a copy of the plan. */
  readonly logs: string | undefined;
}

/** A requirement of the spec that its plan has no slice for. `reason` is a clause that says why. */
export interface NotBuilt {
  readonly code: string;
  readonly content: string;
  readonly reason: string;
}

/**
 * Plans a spec. `beforeSpending` is the caller's chance to refuse once the input is known to be sound. It gets the
 * paths of the spec's files.
 */
export async function draftPlan(
  surveyed: InspectedProject,
  options: DraftOptions,
  beforeSpending: (setting: Setting, read: readonly string[]) => Promise<void>,
): Promise<Draft> {
  const stored = isSpecId(options.spec, options.dir)
    ? await storedSource(surveyed.root, options.spec, options.env)
    : undefined;
  const source = stored ? { ...stored, folder: surveyed.root, files: [], unread: [] } : readSpecSource(options.spec);
  const name = stored ? options.spec : path.relative(surveyed.root, path.resolve(options.spec)) || ".";
  const { spec } = source;
  const read = source.files.map((file) => path.join(source.folder, file.path));
  const setting = chooseSetting(surveyed, options, spec);
  const finish = ({ plan, notes }: Planned, from: ReadSpec): Omit<Draft, "usage" | "logs"> => ({
    plan,
    text: formatPlan(plan, {
      header: `Planned from ${name}. Edit it freely; \`brunch check\` checks it.`,
    }),
    notes: [...from.findings.map(({ message }) => message), ...notes],
    notBuilt: notBuilt(from.spec, plan),
  });
  const isProse = !stored && spec.format === "prose";
  if (options.model === false) {
    if (isProse)
      throw badInput(
        "no-requirements",
        "The spec has no requirements that can be read without a model.",
        'List them under a heading "Requirements", or drop --no-model.',
      );
    const projected = Either.getOrThrowWith(projectPlan(spec, setting), asBadInput);
    await beforeSpending(setting, read);
    await stored?.planned(projected.plan);
    return { ...finish(projected, source), usage: [], logs: undefined };
  }
  if (!isProse) Either.getOrThrowWith(requirementsToBuild(spec), asBadInput);

  const agent = await openLoggedAgent(surveyed, options);
  await beforeSpending(setting, read);
  const from = isProse ? await extractWith(agent, source, options) : source;
  const draft = finish(await agent.ask((consultant) => architectPlan(from.spec, setting, consultant)), from);
  agent.log("plan.yaml", draft.text);
  await stored?.planned(draft.plan);
  return { ...draft, usage: agent.usage, logs: agent.folder };
}

function notBuilt(spec: Spec, plan: Plan): NotBuilt[] {
  const { requirements, left } = workOf(spec);
  const planned = new Set(plan.spec?.requirements.map(({ id }) => id));
  const declined = requirements
    .filter(({ code }) => !planned.has(code))
    .map((item) => ({ item, reason: "the architect took it for a constraint" }));
  return [...declined, ...left].map(({ item: { code, content }, reason }) => ({ code, content, reason }));
}

const asBadInput = ({ findings }: PlannerError): CapabilityError => new CapabilityError("input", findings);
