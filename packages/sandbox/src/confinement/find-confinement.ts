import * as Effect from "effect/Effect";
import type { Environment } from "../command.js";
import { findProgram } from "../find-program.js";
import { runCommand } from "../run-command.js";
import type { Confinement } from "./confinement.js";

/** The way to confine commands on this machine, or why there is none. */
export type ConfinementSupport =
  | { readonly backend: Confinement["backend"] }
  | { readonly backend: undefined; readonly reason: string; readonly fix: string };

/** Finds out by confining one command, as a program that is installed may still be forbidden its namespaces. */
export function findConfinement(env: Environment): Effect.Effect<ConfinementSupport> {
  const [backend, program] =
    process.platform === "darwin" ? (["sandbox-exec", "sandbox-exec"] as const) : (["bubblewrap", "bwrap"] as const);
  const none = (reason: string, fix: string): ConfinementSupport => ({ backend: undefined, reason, fix });
  if (findProgram(program, { cwd: "/", env }) === undefined) {
    return Effect.succeed(none(`${program} is not on PATH`, `Install ${backend} with your system's package manager.`));
  }
  const confinement = { backend, writable: [], readOnly: [], hidden: [] };
  const refused = (cause: string): ConfinementSupport =>
    none(
      `${program} cannot start a sandbox (${cause})`,
      "Allow it to create user namespaces; Ubuntu 24.04 needs an AppArmor profile for that.",
    );
  return Effect.match(runCommand({ argv: ["/bin/sh", "-c", ":"], cwd: "/", env, confinement, timeoutMs: 20_000 }), {
    onSuccess: ({ exitCode, stderr }) => (exitCode === 0 ? { backend } : refused(stderr.trim())),
    onFailure: ({ message }) => refused(message),
  });
}
