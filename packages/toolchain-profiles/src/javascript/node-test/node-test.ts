import picomatch from "picomatch/posix.js";
import { stringsOf } from "../../parsed-data.js";
import type { ProjectContext, TestInvocation } from "../../profile.js";
import { PROGRAMS } from "../../programs.inlined.js";
import { absolute, join, relative } from "../../repo-path.js";
import { filesIn, scratchName } from "../../scratch-folder.js";
import type { Stack } from "../../stack.js";
import { ADDING_A_DEPENDENCY, jsonFile } from "../ecosystem.js";
import { type Request, runnerStack, scriptSigns, typedCommand } from "../runner/runner-stack.js";
import { commandsOf, type Discovery, type Suite } from "../runner/suites.js";
import { reaches } from "../scripts/arguments.js";
import { packageAt } from "../workspace/package-json.js";
import { programOf } from "../workspace/package-manager.js";
import { BORP_CONFIG, findNodeTest, type NodeTestCommand, readNodeTestCommand } from "./node-test-command.js";
import { readNodeTestReport } from "./node-test-report.js";

const ENDING = "{js,cjs,mjs,ts,cts,mts}";
const DISCOVERED = [`**/{test,test-*,*.test,*-test,*_test}.${ENDING}`, `**/test/**/*.${ENDING}`];

const conventions = `Tests use Node's own runner, "node:test", with the assertions that the project's other tests use, or "node:assert/strict".
Name a test file as the project's other tests are named, and use import or require as they do.
Do not use skip, todo or only, and never call process.exit in a test or in code that it imports. Close servers and timers.
${ADDING_A_DEPENDENCY}`;

const manifest = { name: "app", version: "0.1.0", private: true, type: "module", scripts: { test: "node --test" } };

const isDiscovered = picomatch(DISCOVERED);

/** Node's built-in test runner. */
export const nodeTest: Stack = runnerStack({
  id: "node-test",
  conventions,
  scaffold: { "package.json": jsonFile(manifest), ".gitignore": "node_modules/\n/coverage/\n" },
  testFiles: DISCOVERED,
  configFiles: ["**/.borp.{yaml,yml}"],
  configName: BORP_CONFIG,
  signs: (listing, root) => scriptSigns(listing, root, "node --test", findNodeTest),
  find: findNodeTest,
  isTestFile: (path) => isDiscovered(path),
  covers: (root, member, { listing }) =>
    member.commands.length === 0 &&
    root.commands
      .map((each) => readNodeTestCommand(each, listing))
      .some((command) => member.testFiles.some((file) => reaches(command, file))),
  discovery,
  // An .mjs file can use `import` in any package.
  endings: ({ listing }, folder, typed) => [
    ...(typed ? ["ts"] : []),
    ...(packageAt(listing, folder).json.type === "module" ? ["js", "mjs"] : ["mjs", "js"]),
    "ts",
    "cjs",
  ],
  read: readNodeTestCommand,
  commandsFor: (target, commands) => [commands.find((each) => reaches(each, target)) ?? commands[0]],
  invocations: (request) => [invocation(request)],
  targetCommand: (context, suite, command, target) =>
    typedCommand(context, suite, command, [...command.flags, "--test", relative(command.cwd, target)]),
  targetProblem: loadProblem,
});

const commandsIn = (suite: Suite, { listing }: ProjectContext): NodeTestCommand[] =>
  commandsOf(suite).map((command) => readNodeTestCommand(command, listing));

function discovery(suite: Suite, context: ProjectContext): Discovery {
  const commands = commandsIn(suite, context);
  const runs = (command: NodeTestCommand, file: string): boolean =>
    reaches(command, file) && (isDiscovered(file) || command.paths.some((path) => path.includes("*")));
  return {
    finds: (file) => commands.some((command) => runs(command, file)) && loadProblem(context, suite, file) === undefined,
    hints: commands.flatMap(({ paths, cwd }) => paths.map((path) => join(cwd, path))),
  };
}

/** What the preload and the reporter read from settings.json. Paths are absolute. */
interface PreloadSettings {
  readonly report: string;
  /** What to run in place of the runner's own search: a path, or the files under it that fit a regular expression. */
  readonly paths: readonly { readonly path: string; readonly pattern?: string }[];
  /** Regular expressions for the paths, from the folder of the run, that are not to be run. */
  readonly ignored: readonly string[];
  /** Folders whose test files another invocation runs. */
  readonly without: readonly string[];
}

function invocation({ context, run, command, scratch }: Request<NodeTestCommand>): TestInvocation {
  const { checkout } = context;
  const { cwd, flags, env } = command;
  const shown = run.targets === "all" ? command.paths : run.targets.map((target) => `./${relative(cwd, target)}`);
  const folder = scratchName(scratch, "node-test", [command, shown]);
  const report = `${folder}/report.jsonl`;
  const settings: PreloadSettings = {
    report,
    paths:
      run.targets === "all"
        ? command.paths.map((path) => searchFor(path, context, cwd))
        : run.targets.map((target) => ({ path: absolute(checkout, target) })),
    ignored: command.ignored.filter(Boolean).map((glob) => picomatch.makeRe(join(glob)).source),
    without: run.without.map((other) => absolute(checkout, other)),
  };
  return {
    argv: [
      ...programOf(context, run.pack.folder, command.program),
      `--require=${folder}/preload.cjs`,
      ...flags,
      "--test",
      // The reporter's name is a URL, in which these three characters have a meaning.
      `--test-reporter=${folder.replace(/[%#?]/g, encodeURIComponent)}/reporter.mjs`,
      "--test-reporter-destination=stderr",
      "--test-reporter=spec",
      "--test-reporter-destination=stdout",
      ...shown,
    ],
    cwd,
    env,
    files: filesIn(
      folder,
      { "preload.cjs": PROGRAMS.nodeTestPreload, "reporter.mjs": PROGRAMS.nodeTestReporter },
      settings,
    ),
    report,
    read: (ended) => readNodeTestReport(ended, checkout),
  };
}

/** A glob is matched on disk, not in the listing, because the files that it names may be built. */
function searchFor(path: string, { checkout, listing }: ProjectContext, cwd: string): PreloadSettings["paths"][number] {
  const { base, glob, isGlob } = picomatch.scan(join(path));
  if (!isGlob || listing.files.includes(join(cwd, path))) return { path: absolute(checkout, cwd, path) };
  return { path: absolute(checkout, cwd, base), pattern: picomatch.makeRe(glob).source };
}

function loadProblem(context: ProjectContext, run: Suite, target: string): string | undefined {
  if (/\.[cm]?js$/.test(target)) return undefined;
  const commands = commandsIn(run, context);
  const command = commands.find((each) => reaches(each, target)) ?? commands[0];
  const flags = [...(command?.flags ?? []), command?.env.NODE_OPTIONS ?? ""].join(" ");
  if (command?.program === "tsx" || /--(import|require|(experimental-)?loader)=/.test(flags)) return undefined;
  const remedy = `Name it *.test.mjs, or give the test script a loader, as in "node --import tsx --test"`;
  if (target.endsWith("x")) return `Node cannot load JSX, which ${target} needs. ${remedy}.`;

  const engines = [run.pack, packageAt(context.listing, context.root)].map(({ json }) =>
    stringsOf(json.engines).get("node"),
  );
  const stripsTypes =
    /-(strip|transform)-types/.test(flags) ||
    command?.paths.some((path) => /ts\W*$/.test(path)) ||
    run.testFiles.some((file) => file !== target && file.endsWith("ts")) ||
    engines.some((range) => Number(/\d+/.exec(range ?? "")?.[0]) >= 22);
  if (stripsTypes) return undefined;
  return `Nothing shows that this project's Node can load ${target}. ${remedy}, or set engines.node to ">=22.18".`;
}
