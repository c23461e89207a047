import path from "node:path";
import type { Plan } from "@brunchkit/plan-contract";
import type { Settings } from "@brunchkit/run-state/internal";
import { hookSources, sourcesOfChecks } from "@brunchkit/toolchain-profiles/internal";
import { createFreeze, type Freeze } from "@brunchkit/verdict/internal";
import { placeIn, type Stack, targetFiles } from "./stack.js";

/** What is frozen in a run. */
export function freezeOf({ plan, settings, stack }: { plan?: Plan; settings: Settings; stack: Stack }): Freeze {
  const sources = sourcesOfChecks(stack.listing, stack.gates);
  return createFreeze({
    projects: stack.projects,
    targets: plan ? targetFiles(plan) : [],
    protect: settings.protect,
    called: sources.scripts,
    scripts: [
      ...sources.files,
      ...hookSources(stack.listing),
      ...checkScripts(plan, settings, stack),
      ...stack.projects.flatMap(
        (project) => project.profile.toolchain.hookFiles?.(placeIn(project, stack.listing)) ?? [],
      ),
    ],
  });
}

/** For a planner: the globs of `protect`, and the files that configure or run checks. */
export function frozenBesidesTests({ settings, stack }: { settings: Settings; stack: Stack }): string[] {
  const { roleOf } = freezeOf({ settings, stack });
  return [...settings.protect, ...stack.listing.files.filter((file) => roleOf(file) === "config")];
}

const INTERPRETERS = /^(sh|bash|zsh|node|tsx|ts-node|bun|deno|python3?|ruby|perl|php)$/;

/** The repository's own programs that its checks run, by `brunch.yaml`, a manifest or `until`. To change one is to change the check. */
function checkScripts(
  plan: Plan | undefined,
  { setup, build, services, custom }: Settings,
  { gates, listing, projects }: Stack,
): string[] {
  const untils = (plan?.slices ?? []).map(({ until }) => until);
  const configured = [setup, build, services?.up, services?.down, custom?.run, ...untils].map((argv = []) => ({
    argv,
    cwd: "",
  }));
  const inManifests = [...listing.texts].flatMap(([file, text]) =>
    projects
      .flatMap(({ profile }) => Object.entries(profile.toolchain.readManifest(file, text)?.guarded ?? {}))
      // A build may well run the project's own source, which is there to be changed.
      .filter(([name]) => /^(scripts|tasks)\./.test(name) && !name.includes("build"))
      .map(([, line]) => ({ argv: [line], cwd: path.posix.dirname(file) })),
  );
  const files = new Set(listing.files);
  const listed = gates.filter(({ origin }) => origin === "settings");
  return [...configured, ...listed, ...inManifests].flatMap(({ argv, cwd }) =>
    programsIn(argv)
      .map((program) => path.posix.join(cwd, program))
      .filter((file) => files.has(file)),
  );
}

/** Of each command, in a shell line or not: its program, and the script that an interpreter is given. */
const programsIn = (argv: readonly string[]): string[] =>
  argv
    .join(" ")
    .split(/[;&|]+| -c /)
    .flatMap((command) => {
      const words = command.split(/[\s"']+/).filter((word) => word !== "" && !/^\w+=/.test(word));
      const interpreter = words.findIndex((word) => INTERPRETERS.test(path.posix.basename(word)));
      const script = interpreter < 0 ? [] : words.slice(interpreter + 1).filter((word) => /^[^-].*[./]/.test(word));
      return [...words.slice(0, 1), ...script.slice(0, 1)];
    });
