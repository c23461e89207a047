import { redactSecrets } from "@brunchkit/agent-host/prompt";
import type { NetEvent } from "@brunchkit/petri-net/internal";
import { readNotify } from "@brunchkit/project/internal";
import { isAskedAtOnce, noticeOf, type Occasion, type StepResult } from "@brunchkit/run-state/internal";
import type { Recorder } from "@brunchkit/run-store/internal";
import { runCommand } from "@brunchkit/sandbox";
import type { Environment } from "@brunchkit/sandbox/internal";
import * as Effect from "effect/Effect";
import * as Either from "effect/Either";
import type * as Scope from "effect/Scope";

/** Tells the user of a run, through their `notify` command. Nothing that the command does can fail the run. */
export interface Notifier {
  /** Takes note of events that have been recorded, and tells of any new question without waiting for the command. */
  readonly saw: (events: readonly NetEvent<StepResult>[]) => Effect.Effect<void>;
  /** Waits until all that there is to tell has been told. `problem` is what broke the run off, if anything did. */
  readonly ended: (problem: string | undefined) => Effect.Effect<void>;
}

const TIMEOUT_SECONDS = 10;
const MAX_OUTPUT_BYTES = 16 << 10;
const LOG = "logs/notify.log";

/** Commands run one at a time, in order. Closing the scope ends the one that is running. */
export function openNotifier(recorder: Recorder, env: Environment): Effect.Effect<Notifier, never, Scope.Scope> {
  return Effect.gen(function* () {
    const { state } = recorder;
    const scope = yield* Effect.scope;
    const inTurn = (yield* Effect.makeSemaphore(1)).withPermits(1);
    const { replans } = state;
    // Only a halt that this process sees happen is news, so a resume repeats none.
    const untold = new Set<string>();
    let hasWorked = false;

    const askAll = Effect.suspend(() => {
      const units = [...untold].flatMap((id) => state.units.get(id) ?? []).filter(({ halt }) => halt);
      untold.clear();
      return units.length > 0 ? notify(recorder, env, { event: "asked", units }) : Effect.void;
    });
    return {
      saw: (events) =>
        Effect.suspend(() => {
          hasWorked ||= events.some(({ type }) => type === "step-ended");
          const asking = events
            .filter(({ signal }) => signal === "halted" || signal === "exhausted")
            .flatMap(({ unit = "" }) => state.units.get(unit) ?? [])
            .filter((unit) => isAskedAtOnce(unit, state));
          for (const { id } of asking) untold.add(id);
          if (asking.length === 0) return Effect.void;
          return Effect.asVoid(Effect.forkIn(Effect.interruptible(inTurn(askAll)), scope));
        }),
      ended: (problem) =>
        Effect.suspend(() => {
          const status = state.ended?.status;
          const event = status === "completed" ? status : "halted";
          const isNews = event === "completed" || problem !== undefined || hasWorked || state.replans > replans;
          return inTurn(Effect.zipRight(askAll, isNews ? notify(recorder, env, { event, problem }) : Effect.void));
        }),
    };
  });
}

/**
 * The command is read anew each time, since a run may last all night. It often holds a webhook's secret address, and so
 * may its output, so neither goes into a warning: those are journalled, and go into pull requests.
 */
function notify(recorder: Recorder, env: Environment, occasion: Occasion): Effect.Effect<void> {
  return Effect.gen(function* () {
    const { state, folder } = recorder;
    const failed = (how: string, output: string): Effect.Effect<void> =>
      Effect.zipRight(
        recorder.log(LOG, `${occasion.event}: it ${how}\n${output.trimEnd()}\n`),
        recorder.warn(
          `Your \`notify\` command ${how}, so you may have missed a notice. See ${LOG} in the run's folder.`,
        ),
      );
    const command = readNotify(env);
    if (Either.isLeft(command))
      return yield* failed("could not be read", command.left.map(({ message }) => message).join("\n"));
    if (!command.right) return;

    const notice = noticeOf(state, occasion, { folder, redact: (text) => redactSecrets(text, env) });
    const ran = yield* Effect.either(
      runCommand({
        ...command.right,
        env,
        stdin: `${JSON.stringify(notice)}\n`,
        timeoutMs: TIMEOUT_SECONDS * 1000,
        maxOutputBytes: MAX_OUTPUT_BYTES,
      }),
    );
    if (Either.isLeft(ran)) return yield* failed("could not be started", ran.left.message);
    const { exitCode, timedOut, stdout, stderr } = ran.right;
    if (timedOut) yield* failed(`was stopped after ${TIMEOUT_SECONDS} seconds`, stdout + stderr);
    else if (exitCode !== 0)
      yield* failed(exitCode === null ? "was killed" : `exited with ${exitCode}`, stdout + stderr);
  });
}
