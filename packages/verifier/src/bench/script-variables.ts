import path from "node:path";
import type { Environment } from "@brunchkit/sandbox";
import type { Invocation } from "@brunchkit/toolchain-profiles";
import { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import { Breakdown } from "../breakdown.js";
import { projectOf } from "../commit-view.js";
import type { VerifierOptions } from "../options.js";
import { type Bench, mustRun } from "./bench.js";
import type { Installer } from "./install.js";

/** The variables that a project's own script would give a command, over those that it gets anyway. */
export type ScriptVariables = (bench: Bench, command: Invocation) => Effect.Effect<Environment, Breakdown, FileSystem>;

/** What a shell or the sandbox sets for itself. */
const NOT_THE_SCRIPTS = /^(_|PWD|OLDPWD|SHLVL|TMPDIR)$/;
const ENV_FILE = /(^|\/)\.env[^/]*$|\.env$/;

/** Asks the package manager, once for each script and each state of the manifests and of the files of variables. */
export function createScriptVariables({ projects }: VerifierOptions, installer: Installer): ScriptVariables {
  const known = new Map<string, { readonly worktree: string; readonly variables: [string, string][] }>();
  return (bench, { cwd, script }) =>
    Effect.gen(function* () {
      const { view, lease } = bench;
      const project = projectOf(projects, `${cwd}/.`);
      const ask = project?.profile.toolchain.scriptEnvironment;
      if (!project || !ask) return {};
      const files = [...view.entries.values()].filter((entry) => ENV_FILE.test(entry.path));
      const key = JSON.stringify([cwd, script, installer.print(view), files]);
      const file = path.join(bench.scratch, "script-variables");
      const found = known.get(key) ?? {
        worktree: lease.path,
        variables: yield* capture(bench, ask(bench.placeOf(project), { cwd, script, file }), file),
      };
      known.set(key, found);
      return Object.fromEntries(
        found.variables.map(([name, value]) => [name, value.replaceAll(found.worktree, () => lease.path)]),
      );
    });
}

function capture(
  bench: Bench,
  command: Invocation,
  file: string,
): Effect.Effect<[string, string][], Breakdown, FileSystem> {
  return Effect.gen(function* () {
    const fs = yield* FileSystem;
    yield* mustRun(bench, [command], "variables");
    const text = yield* Effect.mapError(
      Effect.zipLeft(fs.readFileString(file), fs.remove(file)),
      () =>
        new Breakdown({
          purpose: "variables",
          hung: false,
          message: "The package manager did not say which variables a script gets.",
        }),
    );
    const given = bench.surroundings.ofCommand("network").env;
    return text
      .split("\0")
      .map((entry): [string, string] => [entry.slice(0, entry.indexOf("=")), entry.slice(entry.indexOf("=") + 1)])
      .filter(([name, value]) => name !== "" && !NOT_THE_SCRIPTS.test(name) && given[name] !== value);
  });
}
