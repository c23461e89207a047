import { describesPackages, ecosystem, programFolders, SOURCE, sourceProblem } from "../javascript/ecosystem.js";
import { packageManagerOf, programOf } from "../javascript/package-manager.js";
import type { ScriptCommand } from "../javascript/scripts/script-command.js";
import { dependencySigns, scriptSigns } from "../javascript/signs.js";
import { type Runner, type Suite, type SuiteRun, suiteRuns } from "../javascript/suites.js";
import type { Listing } from "../listing.js";
import type { Place, TestInvocation } from "../profile.js";
import { absolute, baseName, fits, join, relative } from "../repo-path.js";
import { scratchName } from "../reports/scratch-name.js";
import { readVitestReport } from "../reports/vitest-report.js";
import { vitestReporter } from "../reports/vitest-reporter.js";
import type { Sign, Stack } from "../stack.js";
import { findVitest, readVitestArguments } from "./vitest-command.js";
import { vitestScaffold } from "./vitest-scaffold.js";

const conventions = `Tests use Vitest: import { describe, expect, test } from "vitest".
Name a test file *.test.ts (*.test.js in a JavaScript project), where the Vitest config's "include" will find it.
Run one file with \`npx --no vitest run path/to/file\`, in the package that owns it.
Do not use skip, todo or only. Snapshots are never written during verification, so state expected values in the test.
To run a TypeScript program from a test where tsx is installed, spawn process.execPath with ["--import", "tsx", file].
Add a dependency with the project's package manager (\`npm install NAME\` unless the lockfile says otherwise).`;

const CONFIG = /^(vite\.config|vitest\.(config|workspace|projects))\.([cm]?[jt]s|json)$/;

/** Vitest, on Node. */
export const nodeVitest: Stack = {
  profile: {
    ...ecosystem,
    id: "node-vitest",
    conventions,
    scaffold: vitestScaffold,
    testFiles: [...ecosystem.testFiles, `**/*.{test,spec}-d.${SOURCE}`],
    toolchain: { ...ecosystem.toolchain, tests, targetProblem: sourceProblem },
  },
  wantsText: (path) => describesPackages(path) || CONFIG.test(baseName(path)),
  signs: (listing, root) => [
    ...scriptSigns(listing, root, "vitest", findVitest),
    ...dependencySigns(listing, root, "vitest"),
    ...configsIn(listing, root).map((file): Sign => ({ weight: "has", seen: `${file} configures vitest` })),
  ],
};

const runner: Runner = { find: findVitest, isTestFile: fits(`**/*.{test,spec}.${SOURCE}`), covers };

/** The Vitest configs in a folder. A Vite config is one only if it has a `test` section. */
const configsIn = (listing: Listing, folder: string): string[] =>
  [...listing.texts]
    .filter(([file]) => CONFIG.test(baseName(file)) && join(file, "..") === folder)
    .filter(([file, text]) => baseName(file).startsWith("vitest") || /\btest\s*:/.test(text))
    .map(([file]) => file);

/** A config is a program and is not run here, so what it covers is judged by the strings in it. */
function covers(root: Suite, member: Suite, { listing }: Place): boolean {
  const configs = configsIn(listing, root.pack.folder);
  const text = configs.map((file) => listing.texts.get(file)).join("\n");
  const lists = (key: string) => [...text.matchAll(new RegExp(`\\b(?:${key})\\s*:\\s*\\[[^\\]]*`, "g"))].join("\n");
  const names = (source: string, paths: readonly string[]) =>
    [...source.matchAll(/["'`]([^"'`\n!]+)["'`]/g)].some(([, glob = ""]) =>
      paths.map((path) => relative(root.pack.folder, path)).some(fits(join(glob))),
    );
  const own = configsIn(listing, member.pack.folder);
  const projects = configs.some((file) => /(workspace|projects)\.\w+$/.test(file)) ? text : lists("projects|workspace");

  if (names(projects, [member.pack.folder, ...own])) return true;
  if (own.length > 0) return false;
  if (member.commands.length === 0) return root.commands.length > 0 || configs.length > 0;
  if (projects !== "" || lists("include") !== "") return names(lists("include"), member.testFiles);
  return false;
}

function tests(place: Place, selection: readonly string[] | "all", scratch: string): TestInvocation[] {
  // Only Vitest knows which of a script's configs includes a target, so each is asked.
  const invocations = suiteRuns(place, selection, runner).flatMap((run) =>
    (run.commands.length > 0 ? run.commands : [{ words: [], env: {}, cwd: run.pack.folder, via: [] }]).map((command) =>
      invocation(place, run, command, scratch),
    ),
  );
  return [...new Map(invocations.map((each) => [each.report, each])).values()];
}

function invocation(place: Place, run: SuiteRun, { words, env, cwd }: ScriptCommand, scratch: string): TestInvocation {
  const { flags, filters } = readVitestArguments(words);
  const args = [
    // An absolute path means the same under any --root or --dir, and can never be taken for a flag.
    ...(run.targets === "all" ? filters : run.targets.map((target) => absolute(place.checkout, target))),
    ...flags,
    ...run.without.map((folder) => `--exclude=${relative(cwd, folder).replace(/[[\]{}()*?!]/g, "\\$&")}/**`),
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
