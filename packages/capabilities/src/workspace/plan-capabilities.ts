import path from "node:path";
import { findPlanFile, pastJournals, type PlanFile, readPlanFile } from "@brunchkit/cook/plan-file";
import { provePlan } from "@brunchkit/net-compiler";
import { forecast, learnModel } from "@brunchkit/net-compiler/forecast";
import { fingerprintPlan, scorePlan } from "@brunchkit/plan-contract";
import * as S from "effect/Schema";
import { planSpec } from "../plans/plan-spec.js";
import { revisePlan } from "../plans/revise-plan.js";
import { isSpecId, staleWarnings } from "../specs/stored-specs.js";
import { capability } from "./capability.js";
import type { Context } from "./context.js";
import { place, text, whole } from "./fields.js";

export const planPath = S.optional(place("The plan's file. By default plan.yaml, then .brunch/cook/plan.yaml."));

export const PLANNING = {
  spec: place("A stored spec's id, or the path of a spec's file or folder."),
  profile: S.optional(S.String),
  mode: S.optional(S.Literal("brownfield", "greenfield")),
  model: S.optional(
    S.Boolean.annotations({ description: "False plans one slice for each requirement, with no agent." }),
  ),
};

/** Paths are taken from the workspace's folder. */
export const resolved = ({ options }: Context, given: string | undefined): string | undefined =>
  given && path.resolve(options.dir ?? ".", given);

export const specAt = (context: Context, spec: string): string =>
  isSpecId(spec, context.options.dir) ? spec : (resolved(context, spec) ?? spec);

const planAt = (context: Context, given: string | undefined): PlanFile =>
  given === undefined
    ? findPlanFile([path.resolve(context.options.dir ?? "."), context.root])
    : readPlanFile(resolved(context, given) ?? given);

export const PLAN_CAPABILITIES = {
  "plan.create": capability({
    description: "Plans a spec, and writes the plan's file.",
    input: S.Struct({ ...PLANNING, out: S.optional(place("plan.yaml by default.")), force: S.optional(S.Boolean) }),
    run: (input, context) =>
      planSpec({
        ...context.options,
        ...input,
        spec: specAt(context, input.spec),
        out: resolved(context, input.out),
        signal: context.signal,
      }),
  }),

  "plan.check": capability({
    description:
      "Gives a plan's findings and, if it is valid, the plan with its score, its proof, its forecast and any slices that are stale.",
    input: S.Struct({ plan: planPath, jobs: S.optional(whole(1, "Agents at work at once.")) }),
    reads: true,
    async run({ plan: given, jobs }, context) {
      const read = planAt(context, given);
      if (!read.ok) return read;
      const { plan, findings, locate } = read;
      return {
        ok: true as const,
        file: locate([]).file,
        findings,
        plan,
        fingerprint: fingerprintPlan(plan),
        score: scorePlan(plan),
        proof: provePlan(plan, { jobs }),
        forecast: forecast(plan, { jobs, model: learnModel(pastJournals(context.root)) }),
        stale: await staleWarnings(context.root, plan),
      };
    },
  }),

  "plan.revise": capability({
    description:
      "Has an agent propose edits to a plan, and gives them with their diff. The file is changed only with `apply`.",
    input: S.Struct({
      plan: planPath,
      wish: text("The change that is wanted, in words."),
      apply: S.optional(S.Boolean),
    }),
    run: ({ plan, wish, apply = false }, context) =>
      revisePlan({
        ...context.options,
        plan: resolved(context, plan),
        wish,
        approve: () => apply,
        signal: context.signal,
      }),
  }),
};
