import path from "node:path";
import type { Invocation } from "@brunchkit/toolchain-profiles/internal";
import { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import { Breakdown } from "../breakdown.js";
import { projectOf } from "../commit-view.js";
import type { VerifierOptions } from "../options.js";
import type { Installer } from "./install.js";
import { mustRun, type ProjectWorktree, type ScriptVariables } from "./project-worktree.js";

/** What a shell or the sandbox sets for itself. */
const NOT_THE_SCRIPTS = /^(_|PWD|OLDPWD|SHLVL|TMPDIR)$/;
const ENV_FILE = /(^|\/)\.env[^/]*$|\.env$/;

/** Asks the package manager, once for each script and each state of the manifests and of the files of variables. */
export function createScriptVariables({ projects }: VerifierOptions, installer: Installer): ScriptVariables {
  const known = new Map<string, { readonly checkout: string; readonly variables: [string, string][] }>();
  return (worktree, { cwd, script }) =>
    Effect.gen(function* () {
      const { view, lease } = worktree;
      const project = projectOf(projects, `${cwd}/.`);
      const ask = project?.profile.toolchain.scriptEnvironment;
      if (!project || !ask) return {};
      const files = [...view.entries.values()].filter((entry) => ENV_FILE.test(entry.path));
      const key = JSON.stringify([cwd, script, installer.fingerprint(view), files]);
      const file = path.join(worktree.scratch, "script-variables");
      const found = known.get(key) ?? {
        checkout: lease.path,
        variables: yield* capture(worktree, ask(worktree.contextOf(project), { cwd, script, file }), file),
      };
      known.set(key, found);
      return Object.fromEntries(
        found.variables.map(([name, value]) => [name, value.replaceAll(found.checkout, () => lease.path)]),
      );
    });
}

function capture(
  worktree: ProjectWorktree,
  command: Invocation,
  file: string,
): Effect.Effect<[string, string][], Breakdown, FileSystem> {
  return Effect.gen(function* () {
    const fs = yield* FileSystem;
    yield* mustRun(worktree, [command], "variables");
    const text = yield* Effect.mapError(
      Effect.zipLeft(fs.readFileString(file), fs.remove(file)),
      () =>
        new Breakdown({
          purpose: "variables",
          hung: false,
          message: "Brunch could not get from the package manager the environment variables that it gives to scripts.",
        }),
    );
    const given = worktree.surroundings.ofCommand("network").env;
    return text
      .split("\0")
      .map((entry): [string, string] => [entry.slice(0, entry.indexOf("=")), entry.slice(entry.indexOf("=") + 1)])
      .filter(([name, value]) => name !== "" && !NOT_THE_SCRIPTS.test(name) && given[name] !== value);
  });
}
