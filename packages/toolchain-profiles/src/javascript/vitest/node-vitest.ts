import type { Place, TestInvocation } from "../../profile.js";
import { absolute, baseName, relative } from "../../repo-path.js";
import { scratchName } from "../../reports/scratch-name.js";
import type { Sign, Stack } from "../../stack.js";
import { describesPackages, ecosystem, programFolders, SOURCE, sourceProblem } from "../ecosystem.js";
import { packageManagerOf, programOf } from "../workspace/package-manager.js";
import { coversByConfig } from "../runner/covering.js";
import { runnerToolchain } from "../runner/runner-toolchain.js";
import { dependencySigns, scriptSigns } from "../runner/signs.js";
import { commandsOf, distinctRuns, type Runner, type SuiteRun, suiteRuns } from "../runner/suites.js";
import { literalGlob } from "../scripts/arguments.js";
import type { ScriptCommand } from "../scripts/script-command.js";
import { findVitest, readVitestArguments } from "./vitest-command.js";
import { configsIn, isTestFile, outlineOf, VITEST_CONFIG, vitestDiscovery, vitestHooks } from "./vitest-config.js";
import { readVitestReport } from "./vitest-report.js";
import { vitestReporter } from "./vitest-reporter.js";
import { vitestScaffold } from "./vitest-scaffold.js";

const conventions = `Tests use Vitest: import { describe, expect, test } from "vitest".
Name a test file *.test.ts (*.test.js in a JavaScript project), where the Vitest config's "include" will find it.
Run one file with \`npx --no vitest run path/to/file\`, in the package that owns it.
Do not use skip, todo or only. Snapshots are never written during verification, so state expected values in the test.
To run a TypeScript program from a test where tsx is installed, spawn process.execPath with ["--import", "tsx", file].
Add a dependency with the project's package manager (\`npm install NAME\` unless the lockfile says otherwise).`;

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
    scaffold: vitestScaffold,
    testFiles: [...ecosystem.testFiles, `**/*.{test,spec}-d.${SOURCE}`],
    toolchain: { ...ecosystem.toolchain, ...runnerToolchain(runner), tests, targetProblem: sourceProblem },
  },
  wantsText: (path) => describesPackages(path) || VITEST_CONFIG.test(baseName(path)),
  signs: (listing, root) => [
    ...scriptSigns(listing, root, "vitest", findVitest),
    ...dependencySigns(listing, root, "vitest"),
    ...configsIn(listing, root).map(({ file }): Sign => ({ weight: "has", seen: `${file} configures vitest` })),
  ],
};

function tests(place: Place, selection: readonly string[] | "all", scratch: string): TestInvocation[] {
  // Only Vitest knows which of a script's configs includes a target, so each is asked.
  return distinctRuns(
    suiteRuns(place, selection, runner).flatMap((run) =>
      commandsOf(run).map((command) => invocation(place, run, command, scratch)),
    ),
  );
}

function invocation(place: Place, run: SuiteRun, { words, env, cwd }: ScriptCommand, scratch: string): TestInvocation {
  const { flags, filters } = readVitestArguments(words);
  const args = [
    // An absolute path means the same under any --root or --dir, and can never be taken for a flag.
    ...(run.targets === "all" ? filters : run.targets.map((target) => absolute(place.checkout, target))),
    ...flags,
    ...run.without.map((folder) => `--exclude=${literalGlob(relative(cwd, folder))}/**`),
  ];
  const name = scratchName(scratch, "vitest", [cwd, env, args]);
  const report = `${name}.json`;
  // Vitest 3 loads a reporter from outside the project only if it takes it for a dependency.
  const reporter = `${name}/node_modules/reporter.mjs`;
  return {
    argv: [
      ...programOf(place, packageManagerOf(place), run.pack.folder, "vitest"),
      "run",
      ...args,
      // Each of these overrides the config as well.
      "--passWithNoTests",
      "--allowOnly=false",
      "--no-update",
      "--bail=0",
      "--coverage.enabled=false",
      "--reporter=default",
      `--reporter=${reporter}`,
    ],
    cwd,
    // In CI mode a missing snapshot fails its test, where otherwise it would be written and pass.
    env: { ...env, CI: "true", UPDATE_SNAPSHOT: "" },
    files: { [reporter]: vitestReporter(report, programFolders(place, cwd)) },
    report,
    read: (ended) => readVitestReport(ended, place.checkout),
  };
}
