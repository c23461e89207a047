import type { Invocation, ProjectContext, TestInvocation } from "../../profile.js";
import { PROGRAMS } from "../../programs.inlined.js";
import { absolute, baseName, relative } from "../../repo-path.js";
import { filesIn, scratchName } from "../../scratch-folder.js";
import type { Sign, Stack } from "../../stack.js";
import {
  ADDING_A_DEPENDENCY,
  BUNDLED,
  describesPackages,
  ecosystem,
  NODE_TYPESCRIPT,
  SOURCE,
  sourceProblem,
  typescriptProject,
} from "../ecosystem.js";
import { dependencySigns, runnerToolchain, scriptSigns } from "../runner/runner-toolchain.js";
import { commandsOf, coversByConfig, distinctRuns, type Runner, type SuiteRun, suiteRuns } from "../runner/suites.js";
import { targetRun, typedCommand } from "../runner/target-command.js";
import { literalGlob } from "../scripts/arguments.js";
import type { ScriptCommand } from "../scripts/script-command.js";
import { packageManagerOf, programOf } from "../workspace/package-manager.js";
import { findVitest, readVitestArguments } from "./vitest-command.js";
import { configsIn, isTestFile, outlineOf, VITEST_CONFIG, vitestDiscovery, vitestHooks } from "./vitest-config.js";
import { readVitestReport } from "./vitest-report.js";

const conventions = `Tests use Vitest: import { describe, expect, test } from "vitest", unless the project's other tests take them as globals.
Name a test file as those tests are named, where the Vitest config's "include" will find it.
Do not use skip, todo or only. Snapshots are never written during verification, so state expected values in the test.
To run a TypeScript program from a test where tsx is installed, spawn process.execPath with ["--import", "tsx", file].
${ADDING_A_DEPENDENCY}`;

const scaffold = typescriptProject(
  { type: "module", scripts: { test: "vitest run" }, devDependencies: { ...NODE_TYPESCRIPT, vitest: "4.1.12" } },
  { ...BUNDLED, types: ["node"] },
);

const runner: Runner = {
  find: findVitest,
  isTestFile,
  covers: (root, member, { listing }) => coversByConfig(root, member, ({ pack }) => outlineOf(listing, pack.folder)),
  discovery: vitestDiscovery,
  endings: (_place, _folder, typed) => (typed ? ["ts", "js"] : ["js", "ts", "mjs"]),
  hooks: vitestHooks,
};

/** Vitest, on Node. */
export const nodeVitest: Stack = {
  profile: {
    ...ecosystem,
    id: "node-vitest",
    conventions,
    scaffold,
    testFiles: [...ecosystem.testFiles, `**/*.{test,spec}-d.${SOURCE}`],
    toolchain: {
      ...ecosystem.toolchain,
      ...runnerToolchain(runner),
      tests,
      targetCommand,
      targetProblem: sourceProblem,
    },
  },
  wantsText: (path) => describesPackages(path) || VITEST_CONFIG.test(baseName(path)),
  signs: (listing, root) => [
    ...scriptSigns(listing, root, "vitest", findVitest),
    ...dependencySigns(listing, root, "vitest"),
    ...configsIn(listing, root).map(({ file }): Sign => ({ weight: "has", seen: `${file} configures vitest` })),
  ],
};

function tests(context: ProjectContext, selection: readonly string[] | "all", scratch: string): TestInvocation[] {
  // Only Vitest knows which of a script's configs includes a target, so each is asked.
  return distinctRuns(
    suiteRuns(context, selection, runner).flatMap((run) =>
      commandsOf(run).map((command) => invocation(context, run, command, scratch)),
    ),
  );
}

function targetCommand(context: ProjectContext, target: string): Invocation {
  const { suite, command } = targetRun(context, target, runner);
  const args = ["run", relative(command.cwd, target), ...readVitestArguments(command.words).flags];
  return typedCommand(context, suite, { ...command, program: "vitest" }, args);
}

function invocation(
  context: ProjectContext,
  run: SuiteRun,
  { words, env, cwd }: ScriptCommand,
  scratch: string,
): TestInvocation {
  const { flags, filters } = readVitestArguments(words);
  const args = [
    // An absolute path means the same under any --root or --dir, and can never be taken for a flag.
    ...(run.targets === "all" ? filters : run.targets.map((target) => absolute(context.checkout, target))),
    ...flags,
    ...run.without.map((folder) => `--exclude=${literalGlob(relative(cwd, folder))}/**`),
  ];
  const name = scratchName(scratch, "vitest", [cwd, env, args]);
  const report = `${name}.json`;
  // Vitest 3 loads a reporter from outside the project only if it takes it for a dependency.
  const modules = `${name}/node_modules`;
  return {
    argv: [
      ...programOf(context, packageManagerOf(context), run.pack.folder, "vitest"),
      "run",
      ...args,
      // Each of these overrides the config as well.
      "--passWithNoTests",
      "--allowOnly=false",
      "--no-update",
      "--bail=0",
      "--coverage.enabled=false",
      "--reporter=default",
      `--reporter=${modules}/reporter.mjs`,
    ],
    cwd,
    // In CI mode a missing snapshot fails its test, where otherwise it would be written and pass.
    env: { ...env, CI: "true", UPDATE_SNAPSHOT: "" },
    files: filesIn(modules, { "reporter.mjs": PROGRAMS.vitestReporter }, { report }),
    report,
    read: (ended) => readVitestReport(ended, context.checkout),
  };
}
