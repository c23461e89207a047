import type { Listing } from "../../listing.js";
import type { ProjectContext, TestInvocation } from "../../profile.js";
import { baseName, join, relative } from "../../repo-path.js";
import type { Sign, Stack } from "../../stack.js";
import { type Config, type ConfigKind, configsOf } from "../config/config.js";
import { ADDING_A_DEPENDENCY, describesPackages, ecosystem, sourceProblem } from "../ecosystem.js";
import type { Request } from "../events/event-run.js";
import type { RunnerCommand } from "../scripts/runner-command.js";
import type { FindRunner, ScriptCommand } from "../scripts/script-command.js";
import { packageAt } from "../workspace/package-json.js";
import { packageManagerOf, programOf } from "../workspace/package-manager.js";
import { dependencySigns, runnerToolchain, scriptSigns } from "./runner-toolchain.js";
import { commandsOf, type Discovery, distinctRuns, type Runner, type Suite, suiteRuns } from "./suites.js";
import { targetRun, typedCommand } from "./target-command.js";

/** A runner that a project installs from npm, and that Brunch starts no new project with. */
export interface Library {
  readonly id: string;
  /** For messages, such as "mocha". */
  readonly name: string;
  /** The packages that show it to be installed. */
  readonly packages: readonly string[];
  readonly conventions: string;
  /** What it takes for tests and configuration, besides what any runner does. */
  readonly testFiles: readonly string[];
  readonly configFiles: readonly string[];
  readonly leftovers?: readonly string[];
  readonly config: ConfigKind;
  readonly isTestFile: (path: string) => boolean;
  readonly find: FindRunner;
  readonly read: (command: ScriptCommand, suite: Suite) => RunnerCommand;
  /** Which files one command runs. Paths are from the command's folder. */
  readonly discovery: (command: RunnerCommand, configs: readonly Config[]) => Discovery;
  /** The files that it loads around the tests, from the command's folder. */
  readonly hooks: (command: RunnerCommand, configs: readonly Config[]) => readonly string[];
  /** Whether it loads TypeScript with no help. */
  readonly loadsTypeScript?: boolean;
  readonly invocations: (request: Request, finds: Discovery["finds"]) => readonly TestInvocation[];
  /** What a person types after the program to run one file, given from the command's folder. */
  readonly targetArguments: (path: string, command: RunnerCommand, configs: readonly Config[]) => readonly string[];
}

/** Makes a stack of a library. */
export function libraryStack(library: Library): Stack {
  const runner = runnerOf(library);
  const tests = (context: ProjectContext, selection: readonly string[] | "all", scratch: string): TestInvocation[] =>
    // Only the runner knows which of a script's commands takes in a target, so each is asked.
    distinctRuns(
      suiteRuns(context, selection, runner).flatMap((run) =>
        commandsIn(library, run, context.listing).flatMap(({ command, finds }) =>
          library.invocations({ context, run, command, scratch }, finds),
        ),
      ),
    );
  const targetCommand = (context: ProjectContext, target: string) => {
    const { suite, command: written } = targetRun(context, target, runner);
    const command = library.read(written, suite);
    const configs = configsOf(context.listing, command.cwd, library.config);
    return typedCommand(
      context,
      suite,
      command,
      library.targetArguments(relative(command.cwd, target), command, configs),
    );
  };
  return {
    profile: {
      ...ecosystem,
      id: library.id,
      conventions: `${library.conventions}\n${ADDING_A_DEPENDENCY}`,
      scaffold: {},
      testFiles: [...ecosystem.testFiles, ...library.testFiles],
      configFiles: [...ecosystem.configFiles, ...library.configFiles],
      leftovers: [...ecosystem.leftovers, ...(library.leftovers ?? [])],
      toolchain: {
        ...ecosystem.toolchain,
        ...runnerToolchain(runner),
        tests,
        targetCommand,
        targetProblem: sourceProblem,
      },
    },
    wantsText: (path) => describesPackages(path) || library.config.name.test(baseName(path)),
    signs: (listing, root) => [
      ...scriptSigns(listing, root, library.name, library.find),
      ...library.packages.flatMap((name) => dependencySigns(listing, root, name)),
      ...configsOf(listing, root, library.config).map(({ file }): Sign => ({
        weight: "has",
        seen: `${file} configures ${library.name}`,
      })),
    ],
  };
}

/** The start of an argv that runs a request's program, or another. */
export const startOf = ({ context, run, command }: Request, program = command.program): string[] =>
  programOf(context, packageManagerOf(context), run.pack.folder, program);

/** A suite's commands, with paths from the repository root. */
function commandsIn(library: Library, suite: Suite, listing: Listing) {
  return commandsOf(suite).map((written) => {
    const command = library.read(written, suite);
    const configs = configsOf(listing, command.cwd, library.config);
    const { finds, hints } = library.discovery(command, configs);
    const fromRoot = (paths: readonly string[]): string[] => paths.map((path) => join(command.cwd, path));
    return {
      command,
      finds: (file: string): boolean => finds(relative(command.cwd, file)),
      hints: fromRoot(hints),
      hooks: fromRoot(library.hooks(command, configs)),
    };
  });
}

function runnerOf(library: Library): Runner {
  const discovery = (suite: Suite, { listing }: ProjectContext): Discovery => {
    const commands = commandsIn(library, suite, listing);
    return {
      finds: (file) => commands.some(({ finds }) => finds(file)),
      hints: commands.flatMap(({ hints }) => hints),
    };
  };
  return {
    find: library.find,
    isTestFile: library.isTestFile,
    covers: (root, member) => member.commands.length === 0 && root.commands.length > 0,
    discovery,
    endings: ({ listing }, folder, typed) => [
      ...(typed && library.loadsTypeScript ? ["ts"] : []),
      ...(packageAt(listing, folder).json.type === "module" ? ["js", "mjs"] : ["js", "cjs", "mjs"]),
      "ts",
    ],
    hooks: (suite, { listing }) => commandsIn(library, suite, listing).flatMap(({ hooks }) => hooks),
  };
}
