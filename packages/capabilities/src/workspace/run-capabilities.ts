import { setTimeout as sleep } from "node:timers/promises";
import {
  answer,
  land,
  landingOutlook,
  listRuns,
  readLogs,
  readReport,
  readRun,
  requestStop,
  type RunSummary,
} from "@brunchkit/cook";
import * as S from "effect/Schema";
import { badInput } from "../capability-error.js";
import type { Served } from "../serve.js";
import { capability } from "./capability.js";
import type { Context } from "./context.js";
import { latestRunId, runId, text, whole } from "./fields.js";
import { running } from "./launch.js";

const POLL_MS = 250;
const RunInput = S.Struct({ runId: latestRunId });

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
    description:
      "Interrupts a run that this workspace started or, with `anyProcess`, whichever process holds it. What has landed is kept, and it can be resumed.",
    input: S.Struct({ runId, anyProcess: S.optional(S.Boolean) }),
    async run(input, context) {
      const run = await runAt(context, input.runId);
      const job = context.background.job(running(run.runId));
      if (!job?.busy && input.anyProcess)
        await requestStop({ ...context.options, run: run.runId, signal: context.signal });
      else if (!job?.busy && (await runAt(context, run.runId)).status === "running")
        throw badInput(
          "not-ours",
          `Another process holds the run ${run.runId}.`,
          "Stop it there with Ctrl-C, or pass anyProcess.",
        );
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
    input: S.Struct({
      ...RunInput.fields,
      unit: S.String,
      last: S.optional(whole(1, "How many of the latest entries. All by default.")),
      maxChars: S.optional(whole(100, "The middle of a longer entry is left out.")),
    }),
    reads: true,
    run: ({ runId: run, ...input }, { options }) => readLogs({ ...options, ...input, run }),
  }),

  "run.proposeLand": capability({
    description:
      "Says where a run would land now, what would have that refused, and what is not verified: skipped units, and tests that failed before it.",
    input: RunInput,
    reads: true,
    async run(input, { options, signal }) {
      const { runId: run, skips = [] } = await readRun({ ...options, run: input.runId });
      const { onto, obstacle, halfDone, oldFailures = [] } = await landingOutlook({ ...options, run, signal });
      return { runId: run, onto, obstacle, halfDone, oldFailures, skips };
    },
  }),

  "run.land": capability({
    description:
      "Merges a completed run into the branch that is checked out. A refusal has `ok: false`, and has changed nothing.",
    input: S.Struct({
      ...RunInput.fields,
      onto: S.optional(text("The branch that the person agreed to. It is refused if another is checked out.")),
    }),
    lands: true,
    run: ({ runId: run, onto }, { options, signal }) => land({ ...options, run, onto, signal }),
  }),
};
