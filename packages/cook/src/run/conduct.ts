import type { AgentSetupError } from "@brunchkit/agent-host";
import type { GitError, Repository } from "@brunchkit/git-workspace";
import type { JournalError } from "@brunchkit/interpreter";
import type { FileSystem } from "@effect/platform/FileSystem";
import * as Cause from "effect/Cause";
import * as Effect from "effect/Effect";
import * as Exit from "effect/Exit";
import * as Fiber from "effect/Fiber";
import { badEnvironment, type CookError } from "../cook-error.js";
import { createRunView, type RunView } from "../petrinaut/run-view.js";
import { asCookError } from "../preflight/as-cook-error.js";
import type { Preflight } from "../preflight/preflight.js";
import { openDispatch } from "../remote/dispatch.js";
import type { Line } from "../remote/line.js";
import { replan } from "../replan/replan.js";
import { renderReport } from "../report/report.js";
import type { RunSummary } from "../report/run-summary.js";
import { openKitchen } from "../steps/kitchen.js";
import { aborted } from "./aborted.js";
import { takeBaseline } from "./baseline.js";
import { finishRun } from "./finish.js";
import { cannotRecord } from "./hold.js";
import type { Recorder } from "./recorder.js";
import { needRoom, whileThereIsRoom } from "./room.js";
import { runSegments } from "./segments.js";
import { stopRequested } from "./stop-request.js";
import { worktreeFolder } from "./worktrees.js";

/** What can stop a whole run. */
export type RunError = CookError | GitError | JournalError | AgentSetupError;

/** A run that this process holds. */
export interface Held {
  readonly repository: Repository;
  readonly recorder: Recorder;
}

/** Works on a run until it settles or is stopped. However that ends, what landed is delivered and the journal says how. */
export function conduct(
  preflight: Preflight,
  { signal, line, ...held }: Held & { readonly signal: AbortSignal | undefined; readonly line: Line | undefined },
): Effect.Effect<RunSummary, RunError, FileSystem> {
  return Effect.gen(function* () {
    const { repository, recorder } = held;
    yield* Effect.forEach(preflight.warnings, recorder.warn);
    const disks = [preflight.whereabouts.worktrees, repository.commonDir];
    const view = createRunView(recorder);
    const working = yield* needRoom(disks).pipe(
      Effect.zipRight(
        work(preflight, { repository, recorder: whileThereIsRoom(recorder, disks) }, { disks, view, line }),
      ),
      Effect.fork,
    );
    const stopped = Effect.raceFirst(aborted(signal), stopRequested(recorder.folder));
    const interruption = yield* Effect.exit(
      Effect.raceFirst(Effect.raceFirst(stopped, recorder.broken), Fiber.await(working)),
    );
    const exit = Exit.zipRight(interruption, yield* Fiber.interrupt(working));

    const failure = Exit.isFailure(exit) && !Cause.isInterruptedOnly(exit.cause) ? exit.cause : undefined;
    const ending = Effect.gen(function* () {
      const finished = yield* finishRun(repository, recorder, Exit.isSuccess(exit));
      const ended = failure ? { ...finished, problem: (Cause.squash(failure) as Error).message } : finished;
      // The report goes first, since nothing takes up again a run whose end is recorded.
      yield* recorder.put("report.md", [renderReport({ ...recorder.state, ended })]);
      yield* view.ended(ended);
      yield* recorder.record([ended]);
    });
    // What stopped the run will often stop its ending too, and is the cause to name.
    return yield* failure
      ? Effect.zipRight(Effect.ignore(ending), Effect.failCause(failure))
      : Effect.map(ending, recorder.summary);
  });
}

/** The plan changes only while no step is in flight, so no work can land under a revision that it was not made for. */
function work(
  preflight: Preflight,
  held: Held,
  { disks, view, line }: { readonly disks: readonly string[]; readonly view: RunView; readonly line: Line | undefined },
): Effect.Effect<void, RunError, FileSystem> {
  return Effect.gen(function* () {
    const folder = yield* worktreeFolder(preflight.whereabouts, held.recorder.state.started.runId);
    const kitchen = yield* openKitchen(preflight, { ...held, folder });
    yield* takeBaseline(kitchen);
    const dispatch = line && (yield* openDispatch(preflight, kitchen, line));
    const segments = runSegments(kitchen, { view, dispatch });
    if (!dispatch) return yield* segments;
    // A race that is interrupted does not wait for its sides. The scope does, before it closes what the steps use.
    yield* Effect.raceFirst(Fiber.join(yield* Effect.forkScoped(segments)), dispatch.broken);
  }).pipe(
    // A full disk shows as any failure at all, and is full no longer once the worktrees have gone.
    Effect.tapError(() => needRoom(disks)),
    Effect.scoped,
    Effect.flatMap(() => replan(preflight, held)),
    Effect.flatMap((revised) => (revised ? work(revised, held, { disks, view, line }) : Effect.void)),
  );
}

export function asRunError(error: RunError): CookError {
  if (error._tag === "JournalError") return cannotRecord(error.message);
  if (error._tag !== "GitError") return asCookError(error);
  const hint =
    "Check that the repository and BRUNCH_HOME can be written, and that their disk has room. If the run had begun, `brunch resume` carries it on.";
  return badEnvironment("git-failed", error.message, hint);
}
