import path from "node:path";
import type { AgentSetupError } from "@brunchkit/agent-host";
import { GitError, headCommit, type Repository } from "@brunchkit/git-workspace";
import { interpret, type JournalError } from "@brunchkit/interpreter";
import { compilePlan } from "@brunchkit/net-compiler";
import { netJsonChunks } from "@brunchkit/petri-net";
import type { FileSystem } from "@effect/platform/FileSystem";
import * as Cause from "effect/Cause";
import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import * as Exit from "effect/Exit";
import * as Fiber from "effect/Fiber";
import { badEnvironment, type CookError } from "../cook-error.js";
import type { CookOptions } from "../cook-options.js";
import type { Preflight } from "../preflight/preflight.js";
import type { Proposal } from "../preflight/proposal.js";
import { renderReport } from "../report/report.js";
import type { RunSummary } from "../report/run-summary.js";
import { doStep } from "../steps/do-step.js";
import { openKitchen } from "../steps/kitchen.js";
import { takeBaseline } from "./baseline.js";
import { finishRun } from "./finish.js";
import { createGreenfield } from "./greenfield.js";
import { thisProcess } from "./holder.js";
import { newRunId, runsFolder } from "./names.js";
import { openRecorder, type Recorder } from "./recorder.js";
import { JOURNAL_FORMAT, type RunStarted } from "./run-event.js";
import { addScaffold } from "./scaffold.js";
import type { StepResult } from "./step-result.js";
import { worktreeFolder } from "./worktrees.js";

/** What `execute` needs besides its preflight. `stopped` completes when the user asks for the run to end. */
export interface Execution {
  readonly proposal: Proposal;
  readonly planning: CookOptions["planning"];
  readonly onProgress: CookOptions["onProgress"];
  readonly stopped: Effect.Effect<void>;
}

/** Runs an approved plan. However the work ends, what landed is delivered and the journal says how. */
export function execute(
  preflight: Preflight,
  { proposal, planning, onProgress, stopped }: Execution,
): Effect.Effect<RunSummary, CookError, FileSystem> {
  return Effect.gen(function* () {
    const { plan, policy, settings, origin, whereabouts } = preflight;
    const runId = newRunId(yield* Clock.currentTimeMillis);
    const repository = origin?.repository ?? (yield* createGreenfield(preflight, runId));
    const base =
      origin?.base ??
      (yield* headCommit(repository)) ??
      (yield* new GitError({ message: "The new repository has no commit." }));
    const { fingerprint, projects, agent, confinement } = proposal;
    const started: RunStarted = {
      type: "run-started",
      format: JOURNAL_FORMAT,
      runId,
      repo: repository.root,
      base,
      start: origin ? yield* addScaffold(repository, { base, scaffold: preflight.stack.scaffold }) : base,
      holder: thisProcess(),
      agent,
      confinement,
      policy,
      projects,
      leftOut: preflight.stack.leftOut,
      settings,
      fingerprint,
      plan,
    };
    const recorder = yield* openRecorder(path.join(runsFolder(whereabouts.root), runId), started, onProgress);
    for (const [file, text] of Object.entries(planning?.files ?? {})) yield* recorder.log(file, text);
    for (const usage of planning?.usage ?? [])
      yield* recorder.note({ type: "spent", unit: "plan", role: "planner", usage });
    yield* Effect.forEach(preflight.warnings, recorder.warn);

    const working = yield* Effect.fork(work(preflight, repository, recorder));
    const interruption = yield* Effect.exit(
      Effect.raceFirst(Effect.raceFirst(stopped, recorder.broken), Fiber.await(working)),
    );
    const exit = Exit.zipRight(interruption, yield* Fiber.interrupt(working));

    const failure = Exit.isFailure(exit) && !Cause.isInterruptedOnly(exit.cause) ? exit.cause : undefined;
    const ended = yield* finishRun(repository, recorder, Exit.isSuccess(exit));
    yield* recorder.record([failure ? { ...ended, problem: (Cause.squash(failure) as Error).message } : ended]);
    yield* recorder.log("report.md", renderReport(recorder.state));
    return failure ? yield* Effect.failCause(failure) : recorder.summary();
  }).pipe(
    Effect.scoped,
    Effect.catchTags({
      GitError: ({ message }) =>
        Effect.fail(
          badEnvironment(
            "git-failed",
            message,
            "Check that the repository and BRUNCH_HOME can be written, and that their disk has room.",
          ),
        ),
      JournalError: ({ message }) =>
        Effect.fail(
          badEnvironment("cannot-record", message, "Check that the folder can be written, and that its disk has room."),
        ),
      AgentSetupError: ({ code, message, hint }) => Effect.fail(badEnvironment(code, message, hint)),
    }),
  );
}

const work = (
  preflight: Preflight,
  repository: Repository,
  recorder: Recorder,
): Effect.Effect<void, CookError | GitError | JournalError | AgentSetupError, FileSystem> =>
  Effect.gen(function* () {
    const { net } = compilePlan(preflight.plan, preflight.policy);
    for (const chunk of netJsonChunks(net)) yield* recorder.log("net.json", chunk);
    const folder = yield* worktreeFolder(preflight.whereabouts.home, recorder.state.started.runId);
    const kitchen = yield* openKitchen(preflight, { repository, recorder, folder });
    yield* takeBaseline(kitchen);
    yield* interpret<StepResult, JournalError | AgentSetupError, FileSystem>({
      net,
      record: recorder.record,
      handle: (call) => doStep(kitchen, call),
    });
  }).pipe(Effect.scoped);
