import * as Effect from "effect/Effect";
import * as Either from "effect/Either";
import type { CookOptions } from "../cook-options.js";
import { defaultSettings, readSettings } from "../preflight/settings.js";
import { findWhereabouts } from "../preflight/whereabouts.js";
import { toPromise } from "../to-promise.js";
import { type Check, ofFindings } from "./check.js";
import { machineChecks } from "./machine.js";
import { projectChecks } from "./project.js";

/** What to look at: the same choices as for a run. `plan` is the path of a plan's file. */
export type DoctorOptions = Pick<CookOptions, "dir" | "agent" | "confine" | "env"> & {
  readonly plan?: string | undefined;
};

/** What is missing or risky here. It is `ok` when no check is an error. */
export interface Checkup {
  readonly ok: boolean;
  readonly checks: readonly Check[];
}

/** Looks at all that a run needs, without writing a file, calling an agent or running any of the project's commands. */
export function doctor(options: DoctorOptions = {}): Promise<Checkup> {
  return Effect.gen(function* () {
    const whereabouts = yield* findWhereabouts(options.dir, options.env ?? process.env);
    const read = readSettings(whereabouts.root);
    const settings = Either.getOrElse(read, defaultSettings);
    return [
      ...(yield* machineChecks(options, whereabouts, settings)),
      ...(Either.isLeft(read) ? ofFindings("brunch.yaml", read.left) : []),
      ...(yield* projectChecks(options.plan, whereabouts, settings)),
    ];
  }).pipe(
    // Without git, nothing else can be looked at.
    Effect.catchIf(
      ({ kind }) => kind === "environment",
      ({ findings }) => Effect.succeed(ofFindings("git", findings)),
    ),
    Effect.map((checks) => ({ ok: checks.every(({ status }) => status !== "error"), checks })),
    (checkup) => toPromise(checkup),
  );
}
