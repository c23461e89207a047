import type { Invocation, Place } from "../../profile.js";
import { absolute, relative } from "../../repo-path.js";
import { packageManagerOf, programOf } from "../workspace/package-manager.js";
import { commandsOf, type Runner, type Suite, suiteRuns, suitesOf } from "./suites.js";
import type { ScriptCommand } from "../scripts/script-command.js";

/** Where a target is run from. */
export interface TargetRun {
  readonly suite: Suite;
  readonly command: ScriptCommand;
}

/** The suite that owns a target, and the first of its commands that finds the target, else the first of all. */
export function targetRun(place: Place, target: string, runner: Runner): TargetRun {
  const suite = suiteRuns(place, [target], runner)[0] ?? suitesOf(place, runner)[0];
  const finds = (command: ScriptCommand): boolean =>
    runner.discovery({ ...suite, commands: [command] }, place, suite.pack.folder).finds(target);
  return { suite, command: suite.commands.find(finds) ?? commandsOf(suite)[0] };
}

/** A dependency's program and its arguments, as they are typed in any checkout. */
export function typedCommand(
  place: Place,
  { pack }: Suite,
  {
    program,
    env,
    cwd,
  }: { readonly program: string; readonly env: Readonly<Record<string, string>>; readonly cwd: string },
  args: readonly string[],
): Invocation {
  const start = programOf(place, packageManagerOf(place), pack.folder, program).map((word) =>
    word.startsWith("/") ? relative(absolute(place.checkout, cwd), word) : word,
  );
  return { argv: [...start, ...args], cwd, env };
}
