import * as Effect from "effect/Effect";
import type { Environment } from "../command.js";
import { findProgram } from "../find-program.js";
import { runCommand } from "../run-command.js";
import type { Confinement } from "./confinement.js";
import { howToAllow, howToInstall } from "./remedies.js";

/** The way to confine commands on this machine, or why there is none and the commands that put that right. */
export type ConfinementSupport =
  | { readonly backend: Confinement["backend"] }
  | { readonly backend: undefined; readonly reason: string; readonly fix: string };

/** Finds out by confining one command, as a program that is installed may still be forbidden its namespaces. */
export function findConfinement(env: Environment): Effect.Effect<ConfinementSupport> {
  const isMac = process.platform === "darwin";
  const backend = isMac ? "sandbox-exec" : "bubblewrap";
  const name = isMac ? "sandbox-exec" : "bwrap";
  const find = (program: string): string | undefined => findProgram(program, { cwd: "/", env });
  const none = (reason: string, fix: string): ConfinementSupport => ({ backend: undefined, reason, fix });
  const program = find(name);
  if (program === undefined) {
    const fix = isMac ? "Put /usr/bin on PATH." : howToInstall((each) => find(each) !== undefined);
    return Effect.succeed(none(`${name} is not on PATH`, fix));
  }
  const confinement = { backend, writable: [], readOnly: [], hidden: [], privateLoopback: true } as const;
  const refused = (cause: string): ConfinementSupport =>
    none(
      `${name} cannot start a sandbox (${cause})`,
      isMac ? "Start Brunch outside any other sandbox." : howToAllow(program, cause),
    );
  return Effect.match(runCommand({ argv: ["/bin/sh", "-c", ":"], cwd: "/", env, confinement, timeoutMs: 20_000 }), {
    onSuccess: ({ exitCode, stderr }) => (exitCode === 0 ? { backend } : refused(stderr.trim())),
    onFailure: ({ message }) => refused(message),
  });
}
