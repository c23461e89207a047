import type { Listing } from "../../listing.js";
import type { Invocation, Profile, ProjectContext, TestInvocation } from "../../profile.js";
import { absolute, baseName, join, relative } from "../../repo-path.js";
import type { Sign, Stack } from "../../stack.js";
import type { Config } from "../config/config.js";
import { describesPackages, type Ecosystem, ecosystem, sourceProblem } from "../ecosystem.js";
import type { RunnerCommand } from "../scripts/runner-command.js";
import { type FindRunner, runnerCommands, type ScriptCommand } from "../scripts/script-command.js";
import { targetFor } from "../targets/target-for.js";
import type { Package } from "../workspace/package-json.js";
import { programOf } from "../workspace/package-manager.js";
import { packagesOf } from "../workspace/workspace.js";
import { commandsOf, type Runner, type Suite, type SuiteRun, suiteRuns, suitesOf } from "./suites.js";

/** Makes a stack of a JavaScript or TypeScript runner. */
export function runnerStack<Command>(runner: RunnerStack<Command>): Stack {
  const { id, conventions, scaffold = {}, base = ecosystem } = runner;
  return {
    profile: {
      ...base,
      id,
      conventions,
      scaffold,
      testFiles: [...base.testFiles, ...runner.testFiles],
      configFiles: [...base.configFiles, ...(runner.configFiles ?? [])],
      toolchain: {
        ...base.toolchain,
        tests(context, selection, scratch) {
          const invocations = suiteRuns(context, selection, runner)
            .flatMap((run) => shareOut(context, run, runner))
            .flatMap(({ run, command }) => runner.invocations({ context, run, command, scratch }));
          // Invocations that would write the same report are the same.
          return [...new Map(invocations.map((each) => [each.report, each])).values()];
        },
        targetCommand(context, target) {
          const suite = suiteOwning(context, target, runner);
          const finds = (command: ScriptCommand): boolean =>
            runner.discovery({ ...suite, commands: [command] }, context, suite.pack.folder).finds(target);
          const written = suite.commands.find(finds) ?? commandsOf(suite)[0];
          return runner.targetCommand(context, suite, runner.read(written, context.listing, suite), target);
        },
        targetProblem: (context, target) =>
          sourceProblem(context, target) ??
          runner.targetProblem?.(context, suiteOwning(context, target, runner), target),
        targetFor: (context, test) => targetFor(context, test, runner),
        hookFiles: (context) => hookFiles(context, runner),
      },
    },
    wantsText: (path) => describesPackages(path) || runner.configName?.test(baseName(path)) === true,
    signs: runner.signs,
  };
}

/** What is particular to one runner. `Command` is how it sees a script's command that starts it. */
export interface RunnerStack<Command> extends Runner, Pick<Profile, "id" | "conventions">, Pick<Stack, "signs"> {
  readonly scaffold?: Profile["scaffold"];
  /** The rest of its profile, where that is not npm's `ecosystem`. */
  readonly base?: Ecosystem;
  /** What it takes for tests and configuration, besides what any runner does. */
  readonly testFiles: readonly string[];
  readonly configFiles?: readonly string[];
  /** Fits the names of the configs whose text it reads. */
  readonly configName?: RegExp;
  readonly read: (written: ScriptCommand, listing: Listing, suite: Suite) => Command;
  /** The commands of a script that run a target. By default each is asked, as only the runner knows which takes it in. */
  readonly commandsFor?: (target: string, commands: readonly Command[]) => readonly (Command | undefined)[];
  readonly invocations: (request: Request<Command>) => readonly TestInvocation[];
  /** Its command is the first that finds the target, else the first of all. */
  readonly targetCommand: (context: ProjectContext, suite: Suite, command: Command, target: string) => Invocation;
  /** Why this runner could not take a source file as a target. */
  readonly targetProblem?: (context: ProjectContext, suite: Suite, target: string) => string | undefined;
}

/** One command of one suite, and what is asked of it. */
export interface Request<Command = RunnerCommand> {
  readonly context: ProjectContext;
  readonly run: SuiteRun;
  readonly command: Command;
  readonly scratch: string;
}

/** Gives each command its own targets. The whole suite takes every command. */
function shareOut<Command>({ listing }: ProjectContext, run: SuiteRun, { read, commandsFor }: RunnerStack<Command>) {
  const commands = commandsOf(run).map((written) => read(written, listing, run));
  return commands.flatMap((command) => {
    if (run.targets === "all" || !commandsFor) return [{ run, command }];
    const targets = run.targets.filter((target) => commandsFor(target, commands).includes(command));
    return targets.length > 0 ? [{ run: { ...run, targets }, command }] : [];
  });
}

const suiteOwning = (context: ProjectContext, target: string, runner: Runner): Suite =>
  suiteRuns(context, [target], runner)[0] ?? suitesOf(context, runner)[0];

/** A dependency's program and its arguments, as they are typed in any checkout. */
export function typedCommand(
  context: ProjectContext,
  { pack }: Suite,
  { program, env, cwd }: Pick<RunnerCommand, "program" | "env" | "cwd">,
  args: readonly string[],
): Invocation {
  const start = programOf(context, pack.folder, program).map((word) =>
    word.startsWith("/") ? relative(absolute(context.checkout, cwd), word) : word,
  );
  return { argv: [...start, ...args], cwd, env };
}

/** Flags, of any of the runners, whose value is a file that decides how tests run. */
const NAMES_A_FILE =
  /^(-[cr]|--(config|import|require|preload|(experimental-)?loader|import-map|env-file(-if-exists)?|(test-)?global-?(setup|teardown)|setup-?files(-?after-?env)?))$/i;

const ENDINGS = ["", ".js", ".ts", ".cjs", ".mjs", ".cts", ".mts", ".jsx", ".tsx", "/index.js", "/index.ts"];

/** The files, under whatever name, that test scripts and the runner's configs have it load around the tests. */
function hookFiles(context: ProjectContext, runner: Runner): string[] {
  const files = new Set(context.listing.files);
  const named = suitesOf(context, runner).flatMap((suite) => [
    ...inCommands(suite),
    ...(runner.hooks?.(suite, context) ?? []),
  ]);
  const found = named.flatMap((path) => ENDINGS.map((ending) => path + ending).find((each) => files.has(each)) ?? []);
  return [...new Set(found)].sort();
}

const inCommands = ({ commands }: Suite): string[] =>
  commands.flatMap(({ words, env, cwd }) => {
    const parts = [...words, ...(env.NODE_OPTIONS?.split(" ") ?? [])].flatMap((word) => word.split("="));
    return parts.filter((_, index) => NAMES_A_FILE.test(parts[index - 1] ?? "")).map((path) => join(cwd, path));
  });

/** A sign for each of the project's packages whose test script starts the runner. */
export const scriptSigns = (listing: Listing, root: string, runner: string, find: FindRunner): Sign[] =>
  packagesOf(listing, root)
    .filter((pack) => runnerCommands(pack, find).length > 0)
    .map((pack) => ({ weight: "runs", seen: `the test script in ${manifestOf(pack)} runs ${runner}` }));

/** The signs of a runner that is installed from npm: scripts that start it, dependencies on it, and its configs. */
export const librarySigns =
  (
    name: string,
    find: FindRunner,
    configsIn: (listing: Listing, folder: string) => Config[],
    packages = [name],
  ): Stack["signs"] =>
  (listing, root) => {
    const dependencies = packages.flatMap((each) =>
      packagesOf(listing, root).flatMap((pack) =>
        pack.dependencies.has(each) ? `${manifestOf(pack)} depends on ${each}` : [],
      ),
    );
    const configs = configsIn(listing, root).map(({ file }) => `${file} configures ${name}`);
    return [
      ...scriptSigns(listing, root, name, find),
      ...[...dependencies, ...configs].map((seen): Sign => ({ weight: "has", seen })),
    ];
  };

const manifestOf = (pack: Package) => join(pack.folder, "package.json");
