import type { Invocation, ProjectContext, TestInvocation } from "../../profile.js";
import { PROGRAMS } from "../../programs.inlined.js";
import { absolute, baseName, relative } from "../../repo-path.js";
import { filesIn, scratchName } from "../../scratch-folder.js";
import type { Sign, Stack } from "../../stack.js";
import {
  ADDING_A_DEPENDENCY,
  describesPackages,
  ecosystem,
  NODE_TYPESCRIPT,
  sourceProblem,
  typescriptProject,
} from "../ecosystem.js";
import { literalPattern } from "../runner/path-patterns.js";
import { dependencySigns, runnerToolchain, scriptSigns } from "../runner/runner-toolchain.js";
import { commandsOf, coversByConfig, distinctRuns, type Runner, type SuiteRun, suiteRuns } from "../runner/suites.js";
import { targetRun, typedCommand } from "../runner/target-command.js";
import { expandGlobs } from "../scripts/arguments.js";
import { packageManagerOf, programOf } from "../workspace/package-manager.js";
import { asksFor, findJest, type JestCommand, readJestCommand } from "./jest-command.js";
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

const runner: Runner = {
  find: findJest,
  isTestFile,
  covers: (root, member, { listing }) => coversByConfig(root, member, ({ pack }) => outlineOf(listing, pack.folder)),
  discovery: jestDiscovery,
  endings: ({ listing }, folder, typed) =>
    typed && loadsTypeScript(listing, folder) ? ["ts", "js"] : ["js", "ts", "mjs", "cjs"],
  hooks: jestHooks,
};

/** Jest, on Node. */
export const nodeJest: Stack = {
  profile: {
    ...ecosystem,
    id: "node-jest",
    conventions,
    scaffold,
    testFiles: [...ecosystem.testFiles, "**/{test,spec}.{js,cjs,mjs,jsx,ts,cts,mts,tsx}", "**/*.*-spec.{js,ts}"],
    toolchain: {
      ...ecosystem.toolchain,
      ...runnerToolchain(runner),
      tests,
      targetCommand,
      targetProblem: sourceProblem,
    },
  },
  wantsText: (path) => describesPackages(path) || JEST_CONFIG.test(baseName(path)),
  signs: (listing, root) => [
    ...scriptSigns(listing, root, "jest", findJest),
    ...dependencySigns(listing, root, "jest"),
    ...configsIn(listing, root).map(({ file }): Sign => ({ weight: "has", seen: `${file} configures jest` })),
  ],
};

function tests(context: ProjectContext, selection: readonly string[] | "all", scratch: string): TestInvocation[] {
  return distinctRuns(
    suiteRuns(context, selection, runner).flatMap((run) =>
      sharesOf(run).map(([share, command]) => invocation(context, share, command, scratch)),
    ),
  );
}

/**
 * Only Jest knows which of a script's configs includes a target, so each is asked. But a command whose own paths leave
 * a target to another is not, as it may set another time zone, say.
 */
function sharesOf(run: SuiteRun): [SuiteRun, JestCommand][] {
  const commands = commandsOf(run).map(readJestCommand);
  return commands.flatMap((command): [SuiteRun, JestCommand][] => {
    if (run.targets === "all") return [[run, command]];
    const targets = run.targets.filter(
      (file) => asksFor(command, file) || !commands.some((each) => asksFor(each, file)),
    );
    return targets.length > 0 ? [[{ ...run, targets }, command]] : [];
  });
}

function targetCommand(context: ProjectContext, target: string): Invocation {
  const { suite, command: written } = targetRun(context, target, runner);
  const command = readJestCommand(written);
  const path = relative(command.cwd, target);
  const pattern = /^[\w./-]+$/.test(path) ? path : literalPattern(path);
  const args = command.program === "jest" ? [pattern] : ["test", pattern, "--watchAll=false"];
  return typedCommand(context, suite, command, [...args, ...command.flags]);
}

function invocation(context: ProjectContext, run: SuiteRun, command: JestCommand, scratch: string): TestInvocation {
  const { program, cwd, env } = command;
  const flags = command.flags.filter((flag) => !/^--run-?tests-?by-?path/i.test(flag));
  // Paths go first, as a flag that takes a list would take them too.
  const args = [...patternsFor(context, run, command), ...flags];
  const folder = scratchName(scratch, "jest", [cwd, env, args]);
  const report = `${folder}/report.jsonl`;
  return {
    argv: [
      ...programOf(context, packageManagerOf(context), run.pack.folder, program),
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
function patternsFor({ checkout, listing }: ProjectContext, run: SuiteRun, { paths, cwd }: JestCommand): string[] {
  const literal = (path: string): string => literalPattern(absolute(checkout, path));
  if (run.targets !== "all") return run.targets.map((target) => `^${literal(target)}$`);
  const own = expandGlobs(paths, listing, cwd);
  if (run.without.length === 0) return own;
  // An ignore pattern on the command line would replace the config's. Jest 30 tries a relative path too, hence `(?=/)`.
  const elsewhere = `^(?=/)(?!${run.without.map((folder) => `${literal(folder)}/`).join("|")})`;
  return own.length === 0 ? [elsewhere] : own.map((path) => `${elsewhere}.*(?:${path.replace(/^\.\//, "/")})`);
}
