import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import {
  answer,
  cook,
  land,
  listRuns,
  type Proposal,
  readLogs,
  readReport,
  readRun,
  type RunSummary,
} from "@brunchkit/cook";
import * as S from "effect/Schema";
import { badInput } from "../capability-error.js";
import { carryOn } from "../carry-on.js";
import { serve, type Served } from "../serve.js";
import { staleWarnings } from "../specs/stored-specs.js";
import { capability } from "./capability.js";
import type { Context } from "./context.js";
import { place, runId, text, whole } from "./fields.js";
import { launch, running } from "./launch.js";
import { planPath, PLANNING, resolved, specAt } from "./plan-capabilities.js";

const TERMS = {
  jobs: S.optional(whole(1, "Agents at work at once.")),
  maxRetries: S.optional(whole(0, "Times that a unit may go back to each writer.")),
  budget: S.optional(
    S.Number.annotations({ description: "In US dollars. It cannot be more than the workspace's own." }),
  ),
  review: S.optional(S.Literal("auto", "light", "full", "off")),
  replan: S.optional(S.Literal("off", "ask", "auto")),
};
const out = S.optional(place("For a greenfield plan, the folder in which to check the result out."));
const CookInput = { plan: planPath, out, ...TERMS };
const POLL_MS = 250;
const RunInput = S.Struct({ runId: S.optional(text("A run's id. The latest by default.")) });

/** Stands for all that a person is shown and approves: the plan, the terms, the base, the sandbox and the commands. */
const approvalOf = ({ fingerprint, policy, origin, confinement, commands, intents }: Proposal): string =>
  createHash("sha256")
    .update(JSON.stringify([fingerprint, policy, origin, confinement, commands, intents]))
    .digest("hex");

/** A caller may be another agent, which must not outspend the person who started the workspace. */
function termsOf<Input extends { readonly budget?: number | undefined }>(
  input: Input,
  { options }: Context,
): Context["options"] & Input {
  if (input.budget !== undefined && options.budget !== undefined && input.budget > options.budget)
    throw badInput(
      "bad-option",
      `The budget is $${input.budget}, and this workspace allows $${options.budget}.`,
      "Ask for less.",
    );
  return { ...options, ...input, budget: input.budget ?? options.budget };
}

const cookOptions = (
  input: S.Struct.Type<typeof CookInput>,
  context: Context,
): Omit<Parameters<typeof cook>[0], "approve"> => ({
  ...termsOf(input, context),
  plan: resolved(context, input.plan),
  out: resolved(context, input.out),
});

/** A run, with what only the process that holds it knows: how its landing went, or what broke it off. */
async function runAt({ options, background }: Context, id: string | undefined): Promise<RunSummary & Partial<Served>> {
  const run = await readRun({ ...options, run: id });
  const job = background.job(running(run.runId));
  const { landing, notBuilt } = (job?.result ?? {}) as Partial<Served>;
  return {
    ...run,
    status: job?.busy ? "running" : run.status,
    problem: run.problem ?? job?.problem,
    landing,
    notBuilt,
  };
}

export const RUN_CAPABILITIES = {
  "run.propose": capability({
    description:
      "Says what cooking a plan would do, with every command that would be run. Show it to the person. Its `approval` is for run.cook.",
    input: S.Struct(CookInput),
    reads: true,
    async run(input, context) {
      let shown: Proposal | undefined;
      const approve = (proposal: Proposal): boolean => ((shown = proposal), false);
      await cook({ ...cookOptions(input, context), signal: context.signal, approve }).catch((error: unknown) => {
        if (!shown) throw error;
      });
      const proposal = shown as Proposal;
      const warnings = [...proposal.warnings, ...(await staleWarnings(context.root, proposal.plan))];
      return { ...proposal, warnings, approval: approvalOf(proposal) };
    },
  }),

  "run.cook": capability({
    description:
      "Cooks a plan as run.propose showed it, given the same input. Returns once the run has begun; run.wait gives its end.",
    input: S.Struct({ ...CookInput, approval: text("From run.propose.") }),
    run({ approval, ...input }, context) {
      const approve = (proposal: Proposal): boolean => {
        if (approvalOf(proposal) === approval) return true;
        throw badInput(
          "not-approved",
          "The plan, its terms or its commands are not those that were approved.",
          "Call run.propose again.",
        );
      };
      const options = cookOptions(input, context);
      return launch(context, (hooks) => cook({ ...options, ...hooks, approve }));
    },
  }),

  "run.serve": capability({
    description:
      "Plans a spec and cooks the plan, with nobody asked. `land` merges the result. Returns once the run has begun; run.wait gives its end.",
    input: S.Struct({ ...PLANNING, ...TERMS, out, land: S.optional(S.Boolean) }),
    run(input, context) {
      const options = {
        ...termsOf(input, context),
        spec: specAt(context, input.spec),
        out: resolved(context, input.out),
      };
      return launch(context, (hooks) => serve({ ...options, ...hooks }));
    },
  }),

  "run.resume": capability({
    description:
      "Carries a halted or interrupted run on. `approve` allows new commands, the planner's edits, and building again what an edit has changed. Returns once it has begun.",
    input: S.Struct({ ...RunInput.fields, ...TERMS, approve: S.optional(S.Boolean) }),
    async run({ runId: id, approve = false, ...input }, context) {
      const { runId: run, cost } = await readRun({ ...context.options, run: id });
      const approvals = { approve: () => approve, approveReplan: () => approve, approveReopen: () => approve };
      // The run keeps its own budget, unless it is given another.
      const options = { ...termsOf(input, context), ...approvals, run, budget: input.budget };
      return launch(context, (hooks) => carryOn({ ...options, ...hooks }), cost.usd ?? 0);
    },
  }),

  "run.list": capability({
    description: "Lists the latest runs, latest first.",
    input: S.Struct({ limit: S.optional(whole(1, "10 by default.")) }),
    reads: true,
    run: async ({ limit = 10 }, { options }) => ({ runs: await listRuns({ ...options, limit }) }),
  }),

  "run.read": capability({
    description: "Says how a run and each of its units stand.",
    input: RunInput,
    reads: true,
    run: (input, context) => runAt(context, input.runId),
  }),

  "run.wait": capability({
    description: "As run.read, once the run has ended or the time is up.",
    input: S.Struct({ ...RunInput.fields, timeoutMs: S.optional(whole(0, "30,000 by default.")) }),
    reads: true,
    async run({ runId: id, timeoutMs = 30_000 }, context) {
      const deadline = Date.now() + timeoutMs;
      let run = await runAt(context, id);
      while (run.status === "running" && Date.now() < deadline) {
        await sleep(Math.min(POLL_MS, Math.max(0, deadline - Date.now())), undefined, { signal: context.signal });
        run = await runAt(context, run.runId);
      }
      return run;
    },
  }),

  "run.stop": capability({
    description: "Interrupts a run that this workspace started. What has landed is kept, and it can be resumed.",
    input: S.Struct({ runId }),
    async run(input, context) {
      const run = await runAt(context, input.runId);
      const job = context.background.job(running(run.runId));
      if (!job?.busy && (await runAt(context, run.runId)).status === "running")
        throw badInput("not-ours", `Another process holds the run ${run.runId}.`, "Stop it there, with Ctrl-C.");
      job?.abort();
      await job?.ended;
      return runAt(context, run.runId);
    },
  }),

  "run.answer": capability({
    description:
      "Answers a halted unit: in words, or with one of accept, skip, rewriteTests and from (a commit with a fix).",
    input: S.Struct({
      runId,
      unit: S.String,
      text: S.optional(S.String),
      accept: S.optional(S.Boolean),
      skip: S.optional(S.Boolean),
      rewriteTests: S.optional(S.Boolean),
      from: S.optional(S.String),
    }),
    run: ({ runId: run, ...input }, { options }) => answer({ ...options, ...input, run }),
  }),

  "run.report": capability({
    description: "Gives a run's report in Markdown: what was verified, and what was not.",
    input: RunInput,
    reads: true,
    run: (input, { options }) => readReport({ ...options, run: input.runId }),
  }),

  "run.logs": capability({
    description: "Gives a unit's prompts, transcripts and test output.",
    input: S.Struct({ ...RunInput.fields, unit: S.String }),
    reads: true,
    run: ({ runId: run, unit }, { options }) => readLogs({ ...options, run, unit }),
  }),

  "run.land": capability({
    description:
      "Merges a completed run into the branch that is checked out. A refusal has `ok: false`, and has changed nothing.",
    input: RunInput,
    run: (input, { options, signal }) => land({ ...options, run: input.runId, signal }),
  }),
};
