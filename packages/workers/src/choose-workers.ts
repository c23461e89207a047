import path from "node:path";
import { asCookError, type CookError, failOnInput, type Locations } from "@brunchkit/project/internal";
import type { RunPolicy } from "@brunchkit/run-state/internal";
import * as Effect from "effect/Effect";
import type { Connect } from "./transport.js";

/** Where a run's steps are to be done. */
export interface WorkerChoices {
  /** The `host:port` of a Temporal server, to have workers do the steps. `false` has a resumed run do them here. */
  readonly temporal?: string | false | undefined;
  /** With `temporal`: the URL or name of the git remote that commits travel through. */
  readonly remote?: string | undefined;
  /** With `temporal`: the workers' task queue. `brunch` by default. */
  readonly taskQueue?: string | undefined;
  /** With `temporal`: `connect` from `@brunchkit/temporal`. */
  readonly connect?: Connect | undefined;
}

export const DEFAULT_TASK_QUEUE = "brunch";

/** A policy with the workers that the options ask for. What they leave out stays as the policy has it. */
export function withWorkers(
  { workers: own, ...policy }: RunPolicy,
  given: WorkerChoices,
  locations: Locations,
): Effect.Effect<RunPolicy, CookError> {
  return Effect.gen(function* () {
    const temporal = given.temporal ?? own?.temporal;
    if (!temporal) {
      if (given.remote === undefined && given.taskQueue === undefined) return policy;
      const message = "--remote and --task-queue have no meaning without --temporal.";
      return yield* failOnInput("bad-option", message, "Add --temporal HOST:PORT, or drop them.");
    }
    const remote = given.remote === undefined ? own?.remote : yield* remoteUrl(locations, given.remote);
    if (remote === undefined) {
      const message = "--temporal needs a git remote, through which commits go to the workers and back.";
      return yield* failOnInput("bad-option", message, "Add --remote with a URL or a remote's name.");
    }
    return {
      ...policy,
      workers: { temporal, remote, taskQueue: given.taskQueue ?? own?.taskQueue ?? DEFAULT_TASK_QUEUE },
    };
  });
}

/** A password, or over HTTP a user's name, which is where hosts take a token. */
const WITH_SECRET = /^(https?:\/\/[^/]*@|[\w+.-]+:\/\/[^/]*:[^/]*@)/i;

/** A remote's name, a path or a URL, as a URL that means the same from any folder. */
export function remoteUrl({ repository }: Locations, given: string): Effect.Effect<string, CookError> {
  return Effect.gen(function* () {
    const asked = repository?.git(["config", "--get", `remote.${given}.url`], { allow: [1] });
    const named = asked && (yield* Effect.mapError(asked, asCookError)).stdout.trim();
    const url = named || given;
    if (WITH_SECRET.test(url)) {
      const message =
        "The remote's URL has a user or a password in it, and would be stored with the run and sent to every worker.";
      return yield* failOnInput("bad-option", message, "Leave them out, and use SSH or a git credential helper.");
    }
    // Git takes a colon before any slash as the end of a scheme or a host.
    return /^[^/]+:/.test(url) ? url : path.resolve(named && repository ? repository.root : ".", url);
  });
}
