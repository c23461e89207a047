import type { Invocation, ProjectContext, TestInvocation } from "../../profile.js";
import { PROGRAMS } from "../../programs.inlined.js";
import { absolute, relative } from "../../repo-path.js";
import { filesIn, scratchName } from "../../scratch-folder.js";
import type { Stack } from "../../stack.js";
import { ADDING_A_DEPENDENCY, NODE_TYPESCRIPT, typescriptProject } from "../ecosystem.js";
import { literalPattern } from "../runner/path-patterns.js";
import { librarySigns, type Request, runnerStack, typedCommand } from "../runner/runner-stack.js";
import { coversByConfig, type Suite, type SuiteRun } from "../runner/suites.js";
import { expandGlobs } from "../scripts/arguments.js";
import type { RunnerCommand } from "../scripts/runner-command.js";
import { programOf } from "../workspace/package-manager.js";
import { asksFor, findJest, readJestCommand } from "./jest-command.js";
import {
  configsIn,
  isTestFile,
  JEST_CONFIG,
  jestDiscovery,
  jestHooks,
  loadsTypeScript,
  outlineOf,
} from "./jest-config.js";
import { readJestReport } from "./jest-report.js";

const conventions = `Tests use Jest. Take describe, test and expect as the project's other tests do: as globals, or from "@jest/globals".
Use import or require as those tests do, and name a file as they are named, where the Jest config will find it.
Do not use skip, todo or only. Snapshots are never written during verification, so state expected values in the test.
Never call process.exit in a test or in code that it imports. Close servers and timers, or Jest will not end.
${ADDING_A_DEPENDENCY}`;

const scaffold = typescriptProject(
  {
    scripts: { test: "jest" },
    devDependencies: { "@types/jest": "30.0.0", jest: "30.5.2", "ts-jest": "29.4.15", ...NODE_TYPESCRIPT },
    // The mapper lets TypeScript be imported by its .js name, as Node would want once it is compiled.
    jest: { preset: "ts-jest/presets/js-with-ts", moduleNameMapper: { "^(\\.{1,2}/.*)\\.js$": "$1" } },
  },
  { module: "Node16", isolatedModules: true, allowJs: true, rootDir: ".", types: ["node", "jest"] },
);

/** Jest, on Node. */
export const nodeJest: Stack = runnerStack({
  id: "node-jest",
  conventions,
  scaffold,
  testFiles: ["**/{test,spec}.{js,cjs,mjs,jsx,ts,cts,mts,tsx}", "**/*.*-spec.{js,ts}"],
  configName: JEST_CONFIG,
  signs: librarySigns("jest", findJest, configsIn),
  find: findJest,
  isTestFile,
  covers: (root, member, { listing }) => coversByConfig(root, member, ({ pack }) => outlineOf(listing, pack.folder)),
  discovery: jestDiscovery,
  endings: ({ listing }, folder, typed) =>
    typed && loadsTypeScript(listing, folder) ? ["ts", "js"] : ["js", "ts", "mjs", "cjs"],
  hooks: jestHooks,
  read: readJestCommand,
  commandsFor,
  invocations: (request) => [invocation(request)],
  targetCommand,
});

/**
 * Only Jest knows which of a script's configs includes a target, so each is asked. But a command whose own paths leave
 * a target to another is not, as it may set another time zone, say.
 */
function commandsFor(target: string, commands: readonly RunnerCommand[]): readonly RunnerCommand[] {
  const asking = commands.filter((command) => asksFor(command, target));
  return asking.length > 0 ? asking : commands;
}

function targetCommand(context: ProjectContext, suite: Suite, command: RunnerCommand, target: string): Invocation {
  const path = relative(command.cwd, target);
  const pattern = /^[\w./-]+$/.test(path) ? path : literalPattern(path);
  const args = command.program === "jest" ? [pattern] : ["test", pattern, "--watchAll=false"];
  return typedCommand(context, suite, command, [...args, ...command.flags]);
}

function invocation({ context, run, command, scratch }: Request): TestInvocation {
  const { program, cwd, env } = command;
  const flags = command.flags.filter((flag) => !/^--run-?tests-?by-?path/i.test(flag));
  // Paths go first, as a flag that takes a list would take them too.
  const args = [...patternsFor(context, run, command), ...flags];
  const folder = scratchName(scratch, "jest", [cwd, env, args]);
  const report = `${folder}/report.jsonl`;
  return {
    argv: [
      ...programOf(context, run.pack.folder, program),
      ...(program === "jest" ? [] : ["test"]),
      ...args,
      // Each of these overrides the config as well. With `--ci`, a missing snapshot fails and is not written.
      "--ci",
      "--passWithNoTests",
      "--bail=0",
      "--coverage=false",
      "--watchAll=false",
      "--no-watchman",
      // The usual cache is shared with every other worktree, an agent's among them.
      `--cacheDirectory=${absolute(scratch, "jest-cache")}`,
      "--reporters=default",
      `--reporters=${folder}/reporter.cjs`,
    ],
    cwd,
    env: { ...env, CI: "true" },
    files: filesIn(folder, { "reporter.cjs": PROGRAMS.jestReporter }, { report }),
    report,
    read: (ended) => readJestReport(ended, context.checkout),
  };
}

/** Jest takes paths as regular expressions. Unlike `--runTestsByPath`, these never reach past the config's own. */
function patternsFor({ checkout, listing }: ProjectContext, run: SuiteRun, { paths, cwd }: RunnerCommand): string[] {
  const literal = (path: string): string => literalPattern(absolute(checkout, path));
  if (run.targets !== "all") return run.targets.map((target) => `^${literal(target)}$`);
  const own = expandGlobs(paths, listing, cwd);
  if (run.without.length === 0) return own;
  // An ignore pattern on the command line would replace the config's. Jest 30 tries a relative path too, hence `(?=/)`.
  const elsewhere = `^(?=/)(?!${run.without.map((folder) => `${literal(folder)}/`).join("|")})`;
  return own.length === 0 ? [elsewhere] : own.map((path) => `${elsewhere}.*(?:${path.replace(/^\.\//, "/")})`);
}
