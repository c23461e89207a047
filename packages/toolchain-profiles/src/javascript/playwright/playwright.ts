import type { TestInvocation } from "../../profile.js";
import { PROGRAMS } from "../../programs.inlined.js";
import { absolute, fits, isInside, join } from "../../repo-path.js";
import type { Stack } from "../../stack.js";
import { type Config, stringsUnder } from "../config/config.js";
import { ecosystem, SOURCE } from "../ecosystem.js";
import { eventRun } from "../events/event-run.js";
import { libraryStack, startOf } from "../runner/library-stack.js";
import { fitsAny, literalPattern, searchesFor } from "../runner/path-patterns.js";
import type { Request } from "../runner/runner-stack.js";
import type { Discovery } from "../runner/suites.js";
import { anyOf, type Grammar, valuesOf } from "../scripts/arguments.js";
import { finderOf, programsNamed, readRunnerCommand, type RunnerCommand } from "../scripts/runner-command.js";

const conventions = `Tests use Playwright Test. Take test and expect as the project's other tests do: from "@playwright/test", or from its own fixtures.
Do not use skip, fixme, fail or only. Snapshots and screenshots are never accepted during verification, so state expected values in the test.
Wait with Playwright's own assertions, and never for a fixed time. Never call process.exit in a test or in code that it imports.`;

const named = programsNamed("playwright");
const programIn: typeof named = (word, next) => (next === "test" ? named(word, next) : undefined);

const grammar: Grammar = {
  short: {
    "-c": "--config",
    "-g": "--grep",
    "-G": "--grep-invert",
    "-j": "--workers",
    "-u": "--update-snapshots",
    "-x": "--max-failures",
  },
  valued: anyOf(
    "addReporter|browser|config|grep(Invert)?|output|reporter|shard|testList(Invert)?|trace|tsconfig|ui(Host|Port)",
    "updateS(napshots|ourceMethod)|workers",
  ),
  lists: anyOf("project"),
  dropped: anyOf(
    "(addR|r)eporter|debug|headed|lastFailed.*|list|maxFailures|onlyChanged|output|repeatEach|shard|shuffle|ui.*|update.*",
  ),
};

const isTestFile = fits(`**/*.{test,spec}.${SOURCE}`);

const stack = libraryStack({
  id: "playwright",
  name: "playwright test",
  dependencies: ["@playwright/test"],
  conventions,
  testFiles: ["**/{e2e,*-snapshots,__screenshots__}/**"],
  configFiles: ["**/playwright{,.*,-*}.config.*"],
  base: {
    ...ecosystem,
    leftovers: [...ecosystem.leftovers, "test-results/", "playwright-report/", "blob-report/"],
    passEnv: [...ecosystem.passEnv, "PLAYWRIGHT_BROWSERS_PATH"],
  },
  config: { name: /^playwright\.config\.[cm]?[jt]s$/, foreign: ["use", "webServer", "expect"] },
  isTestFile,
  find: finderOf(programIn),
  read(written) {
    const command = readRunnerCommand(written, { programIn, usual: "playwright", grammar });
    return { ...command, paths: [...command.paths.slice(1), ...command.rest] };
  },
  discovery,
  hooks: (_command, configs) => stringsUnder(configs, "globalSetup", "globalTeardown", "tsconfig"),
  loadsTypeScript: true,
  invocations: (request, finds) => [invocation(request, finds)],
  targetArguments: (path, { flags }) => ["test", /^[\w./-]+$/.test(path) ? path : literalPattern(path), ...flags],
});

/** Playwright Test, where a project has no other runner. */
export const playwright: Stack = { ...stack, yields: true };

function discovery({ paths, flags }: RunnerCommand, configs: readonly Config[]): Discovery {
  // Only the usual config is read, and it says nothing of a run with another.
  const own = valuesOf(flags, "--config").every((path) => join(path).startsWith("playwright.config.")) ? configs : [];
  const folders = stringsUnder(own, "testDir").map((folder) => join(folder));
  // Each is a glob or a regular expression. Another of the config's projects may keep the default.
  const matching = stringsUnder(own, "testMatch").flatMap((each) => [fitsAny([`**/${each}`]), searchesFor(each)]);
  const isAsked = askedBy(paths);
  return {
    finds: (file) =>
      (folders.length === 0 || folders.some((folder) => isInside(folder, file))) &&
      [isTestFile, ...matching].some((matches) => matches(file)) &&
      isAsked(file),
    hints: [...paths, ...folders],
  };
}

function askedBy(filters: readonly string[]): (file: string) => boolean {
  const searches = filters.map((filter) => searchesFor(join(filter)));
  return (file) => searches.length === 0 || searches.some((matches) => matches(file));
}

function invocation(request: Request, finds: Discovery["finds"]): TestInvocation {
  const { context, run, command } = request;
  const { folder, withPrograms, reporting } = eventRun(request);
  const isOwn = (file: string): boolean => !run.without.some((other) => isInside(other, file));
  // Playwright itself leaves out a target that its config does not take in.
  const files =
    run.targets === "all"
      ? context.listing.files.filter((file) => isInside(command.cwd, file) && finds(file) && isOwn(file))
      : run.targets.filter(askedBy(command.paths));
  const programs = {
    "driver.cjs": PROGRAMS.playwrightDriver,
    "reporter.cjs": PROGRAMS.playwrightReporter,
    "playwright-lister.cjs": PROGRAMS.playwrightLister,
  };
  return {
    ...reporting,
    argv: [
      ...startOf(request, "node"),
      `${folder}/driver.cjs`,
      "test",
      ...command.flags,
      // Each of these overrides the config as well.
      "--forbid-only",
      "--pass-with-no-tests",
      "--max-failures=0",
      `--output=${folder}/results`,
      `--reporter=list,${folder}/reporter.cjs`,
    ],
    // In CI a config starts its own server, and does not reuse one. The usual cache is shared with other worktrees.
    env: { ...command.env, CI: "true", PWTEST_CACHE_DIR: absolute(request.scratch, "playwright-cache") },
    files: withPrograms(programs, {
      // The script's own filters, which are regular expressions.
      filters: command.paths,
      candidates: files.map((file) => absolute(context.checkout, file)),
      // Where a reporter puts the errors of a run in which no test started.
      unloaded: `${folder}/unloaded.txt`,
    }),
  };
}
