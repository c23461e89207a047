import type { Invocation, ProjectContext } from "../../profile.js";
import { absolute, relative } from "../../repo-path.js";
import type { ScriptCommand } from "../scripts/script-command.js";
import { packageManagerOf, programOf } from "../workspace/package-manager.js";
import { commandsOf, type Runner, type Suite, suiteRuns, suitesOf } from "./suites.js";

/** Where a target is run from. */
export interface TargetRun {
  readonly suite: Suite;
  readonly command: ScriptCommand;
}

/** The suite that owns a target, and the first of its commands that finds the target, else the first of all. */
export function targetRun(context: ProjectContext, target: string, runner: Runner): TargetRun {
  const suite = suiteRuns(context, [target], runner)[0] ?? suitesOf(context, runner)[0];
  const finds = (command: ScriptCommand): boolean =>
    runner.discovery({ ...suite, commands: [command] }, context, suite.pack.folder).finds(target);
  return { suite, command: suite.commands.find(finds) ?? commandsOf(suite)[0] };
}

/** A dependency's program and its arguments, as they are typed in any checkout. */
export function typedCommand(
  context: ProjectContext,
  { pack }: Suite,
  {
    program,
    env,
    cwd,
  }: { readonly program: string; readonly env: Readonly<Record<string, string>>; readonly cwd: string },
  args: readonly string[],
): Invocation {
  const start = programOf(context, packageManagerOf(context), pack.folder, program).map((word) =>
    word.startsWith("/") ? relative(absolute(context.checkout, cwd), word) : word,
  );
  return { argv: [...start, ...args], cwd, env };
}
