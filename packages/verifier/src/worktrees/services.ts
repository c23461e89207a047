import path from "node:path";
import { startCommand } from "@brunchkit/sandbox/internal";
import { quoted } from "@brunchkit/toolchain-profiles/internal";
import { FileSystem } from "@effect/platform/FileSystem";
import * as Duration from "effect/Duration";
import * as Effect from "effect/Effect";
import * as Option from "effect/Option";
import * as Schedule from "effect/Schedule";
import type * as Scope from "effect/Scope";
import { Breakdown } from "../breakdown.js";
import type { Services, VerifierOptions } from "../options.js";
import { type ProjectWorktree, tailOf } from "./project-worktree.js";
import { SERVICES_SCRIPT } from "./services-script.inlined.js";

const DOWN_LIMIT = "1 minute";

/** Ends what `up` printed to each stream. We may learn that it has returned before we have read that far. */
const END_OF_UP = "brunch: up has returned";
const DRAIN = Schedule.upTo(Schedule.spaced("10 millis"), "1 second");

/**
 * Brings a worktree's services up, and down when the scope closes. One shell runs both commands and lives between
 * them, so what `up` leaves running shares a process group and a sandbox with `down`, and ends with them.
 */
export function startServices(
  options: VerifierOptions,
  worktree: ProjectWorktree,
  { up, down = ["true"] }: Services,
): Effect.Effect<void, Breakdown, FileSystem | Scope.Scope> {
  return Effect.gen(function* () {
    const fs = yield* FileSystem;
    const ready = path.join(worktree.scratch, "services-ready");
    const stop = path.join(worktree.scratch, "services-stop");
    // One lease may bring its services up several times.
    for (const file of [ready, stop]) yield* Effect.orDie(fs.remove(file, { recursive: true, force: true }));
    const fail = (cause: string): Breakdown =>
      new Breakdown({ purpose: "services", hung: false, message: `\`${up.join(" ")}\` ${cause}` });
    const command = {
      argv: ["/bin/sh", "-c", SERVICES_SCRIPT, "sh", ready, stop, END_OF_UP, quoted(...up), quoted(...down)],
      cwd: worktree.lease.path,
      ...worktree.surroundings.ofCommand("network"),
    };
    const running = yield* Effect.mapError(startCommand(command), ({ message }) => fail(message));
    const streams = (): string[] => [running.output().stdout, running.output().stderr];
    const output = (): string => tailOf(worktree.mask(streams().join("\n")).replaceAll(`${END_OF_UP}\n`, "").trim());

    yield* Effect.addFinalizer(() =>
      Effect.gen(function* () {
        yield* Effect.ignore(fs.makeDirectory(stop));
        const waiting = yield* Effect.forkDaemon(Effect.interruptible(Effect.timeoutOption(running.exit, DOWN_LIMIT)));
        if (Option.getOrNull(yield* Effect.fromFiber(waiting)) !== 0) {
          yield* options.onWarning(`\`${down.join(" ")}\` failed, so a service may still be running.`);
        }
      }),
    );
    const isReady = Effect.repeat(
      Effect.orElseSucceed(fs.exists(ready), () => false),
      { until: Boolean, schedule: Schedule.spaced("50 millis") },
    );
    const [took, started] = yield* Effect.timed(
      Effect.timeoutOption(
        Effect.raceFirst(Effect.as(isReady, true), Effect.as(running.exit, false)),
        options.timeoutsMs.setup,
      ),
    );
    const isRead = Effect.sync(() => streams().every((text) => text.includes(END_OF_UP)));
    if (Option.isSome(started)) yield* Effect.repeat(isRead, { until: Boolean, schedule: DRAIN });
    const exitCode = Option.getOrNull(started) === true ? 0 : null;
    yield* options.onCommand({
      commit: worktree.view.commit,
      purpose: "services",
      argv: up,
      exitCode,
      durationMs: Math.round(Duration.toMillis(took)),
      output: output(),
    });
    if (Option.isNone(started))
      return yield* fail(`did not return in time. It must exit once the services are ready.\n${output()}`);
    if (!started.value) return yield* fail(`failed.\n${output()}`);
  });
}
