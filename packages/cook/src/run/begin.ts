import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { GitError, headCommit } from "@brunchkit/git-workspace";
import { formatPlan } from "@brunchkit/plan-contract";
import { placeAt, recordRoot } from "@brunchkit/state-folder";
import type { FileSystem } from "@effect/platform/FileSystem";
import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import type { CookError } from "../cook-error.js";
import type { CookOptions } from "../cook-options.js";
import type { Preflight } from "../preflight/preflight.js";
import { type Proposal, termsOf } from "../preflight/proposal.js";
import { openLine } from "../remote/line.js";
import type { RunSummary } from "../report/run-summary.js";
import { asRunError, conduct } from "./conduct.js";
import { createGreenfield } from "./greenfield.js";
import { cannotRecord, holdRun } from "./hold.js";
import { newRunId } from "./names.js";
import { openRecorder } from "./recorder.js";
import { JOURNAL_FORMAT, type RunStarted } from "./run-event.js";

/** Makes a run of an approved plan, and conducts it. A greenfield run has no `start` yet. */
export function begin(
  preflight: Preflight,
  { fingerprint, start }: Pick<Proposal, "fingerprint"> & { readonly start: string | undefined },
  { planning, onProgress, signal, connect }: Pick<CookOptions, "planning" | "onProgress" | "signal" | "connect">,
): Effect.Effect<RunSummary, CookError, FileSystem> {
  return Effect.gen(function* () {
    const { plan, planFile, origin, whereabouts } = preflight;
    const line = yield* openLine(preflight, connect);
    const runId = newRunId(yield* Clock.currentTimeMillis);
    const repository = origin?.repository ?? (yield* createGreenfield(preflight, runId));
    const base =
      origin?.base ??
      (yield* headCommit(repository)) ??
      (yield* new GitError({ message: "The new repository has no commit." }));
    const folder = path.join(placeAt(whereabouts.state).runs, runId);
    const started: RunStarted = {
      type: "run-started",
      format: JOURNAL_FORMAT,
      runId,
      repo: repository.root,
      base,
      start: start ?? base,
      ...termsOf(preflight),
      fingerprint,
      source: { file: path.relative(whereabouts.root, planFile ?? path.join(folder, "plan.yaml")), fingerprint },
      plan,
    };
    yield* Effect.try({
      try() {
        mkdirSync(folder, { recursive: true });
        recordRoot(folder, whereabouts.root);
        if (planFile === undefined) writeFileSync(path.join(folder, "plan.yaml"), planning?.text ?? formatPlan(plan));
      },
      catch: (error) => cannotRecord(`Cannot write in ${folder}: ${(error as Error).message}`),
    });
    yield* holdRun(folder);
    const recorder = yield* openRecorder(folder, started, { onProgress, env: whereabouts.program.env });
    for (const usage of planning?.usage ?? [])
      yield* recorder.note({ type: "spent", unit: "plan", role: "planner", usage });
    return yield* conduct(preflight, { repository, recorder, signal, line });
  }).pipe(Effect.scoped, Effect.mapError(asRunError));
}
