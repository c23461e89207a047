import type { Listing } from "../../listing.js";
import type { ProjectContext, TestInvocation } from "../../profile.js";
import { join, relative } from "../../repo-path.js";
import type { Stack } from "../../stack.js";
import { type Config, type ConfigKind, configsOf } from "../config/config.js";
import { ADDING_A_DEPENDENCY } from "../ecosystem.js";
import type { RunnerCommand } from "../scripts/runner-command.js";
import { packageAt } from "../workspace/package-json.js";
import { programOf } from "../workspace/package-manager.js";
import { librarySigns, type Request, type RunnerStack, runnerStack, typedCommand } from "./runner-stack.js";
import { commandsOf, type Discovery, type Suite } from "./suites.js";

/** A runner that a project installs from npm, and that Brunch starts no new project with. */
export interface Library extends Pick<
  RunnerStack<RunnerCommand>,
  "id" | "conventions" | "base" | "testFiles" | "configFiles" | "isTestFile" | "find" | "read"
> {
  /** For messages, such as "mocha". */
  readonly name: string;
  /** The packages that show it to be installed. By default, that of its name. */
  readonly dependencies?: string[];
  readonly config: ConfigKind;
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
  const configsIn = (listing: Listing, folder: string): Config[] => configsOf(listing, folder, library.config);
  /** What a command runs and loads, with paths from the repository root. */
  const reachOf = (command: RunnerCommand, listing: Listing) => {
    const configs = configsIn(listing, command.cwd);
    const { finds, hints } = library.discovery(command, configs);
    const fromRoot = (paths: readonly string[]): string[] => paths.map((path) => join(command.cwd, path));
    return {
      finds: (file: string): boolean => finds(relative(command.cwd, file)),
      hints: fromRoot(hints),
      hooks: fromRoot(library.hooks(command, configs)),
    };
  };
  const reachesOf = (suite: Suite, { listing }: ProjectContext) =>
    commandsOf(suite).map((written) => reachOf(library.read(written, listing, suite), listing));

  return runnerStack({
    ...library,
    conventions: `${library.conventions}\n${ADDING_A_DEPENDENCY}`,
    configName: library.config.name,
    signs: librarySigns(library.name, library.find, configsIn, library.dependencies),
    covers: (root, member) => member.commands.length === 0 && root.commands.length > 0,
    discovery(suite, context) {
      const reaches = reachesOf(suite, context);
      return {
        finds: (file) => reaches.some(({ finds }) => finds(file)),
        hints: reaches.flatMap(({ hints }) => hints),
      };
    },
    endings: ({ listing }, folder, typed) => [
      ...(typed && library.loadsTypeScript ? ["ts"] : []),
      ...(packageAt(listing, folder).json.type === "module" ? ["js", "mjs"] : ["js", "cjs", "mjs"]),
      "ts",
    ],
    hooks: (suite, context) => reachesOf(suite, context).flatMap(({ hooks }) => hooks),
    invocations: (request) => library.invocations(request, reachOf(request.command, request.context.listing).finds),
    targetCommand(context, suite, command, target) {
      const configs = configsIn(context.listing, command.cwd);
      const args = library.targetArguments(relative(command.cwd, target), command, configs);
      return typedCommand(context, suite, command, args);
    },
  });
}

/** The start of an argv that runs a request's program, or another. */
export const startOf = ({ context, run, command }: Request, program = command.program): string[] =>
  programOf(context, run.pack.folder, program);
