import type { TestInvocation } from "../../profile.js";
import { PROGRAMS } from "../../programs.inlined.js";
import { absolute, relative } from "../../repo-path.js";
import { filesIn, scratchName } from "../../scratch-folder.js";
import type { Stack } from "../../stack.js";
import { ADDING_A_DEPENDENCY, BUNDLED, NODE_TYPESCRIPT, SOURCE, typescriptProject } from "../ecosystem.js";
import { librarySigns, type Request, runnerStack, typedCommand } from "../runner/runner-stack.js";
import { coversByConfig } from "../runner/suites.js";
import { literalGlob } from "../scripts/arguments.js";
import { programOf } from "../workspace/package-manager.js";
import { findVitest, readVitestCommand } from "./vitest-command.js";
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

/** Vitest, on Node. */
export const nodeVitest: Stack = runnerStack({
  id: "node-vitest",
  conventions,
  scaffold,
  testFiles: [`**/*.{test,spec}-d.${SOURCE}`],
  configName: VITEST_CONFIG,
  signs: librarySigns("vitest", findVitest, configsIn),
  find: findVitest,
  isTestFile,
  covers: (root, member, { listing }) => coversByConfig(root, member, ({ pack }) => outlineOf(listing, pack.folder)),
  discovery: vitestDiscovery,
  endings: (_place, _folder, typed) => (typed ? ["ts", "js"] : ["js", "ts", "mjs"]),
  hooks: vitestHooks,
  read: readVitestCommand,
  invocations: (request) => [invocation(request)],
  targetCommand: (context, suite, command, target) =>
    typedCommand(context, suite, command, ["run", relative(command.cwd, target), ...command.flags]),
});

function invocation({ context, run, command: { flags, paths, env, cwd }, scratch }: Request): TestInvocation {
  const args = [
    // An absolute path means the same under any --root or --dir, and can never be taken for a flag.
    ...(run.targets === "all" ? paths : run.targets.map((target) => absolute(context.checkout, target))),
    ...flags,
    ...run.without.map((folder) => `--exclude=${literalGlob(relative(cwd, folder))}/**`),
  ];
  const name = scratchName(scratch, "vitest", [cwd, env, args]);
  const report = `${name}.json`;
  // Vitest 3 loads a reporter from outside the project only if it takes it for a dependency.
  const modules = `${name}/node_modules`;
  return {
    argv: [
      ...programOf(context, run.pack.folder, "vitest"),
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
