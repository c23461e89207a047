import type { Listing } from "../../listing.js";
import { objectOf, textsOf } from "../../parsed-data.js";
import type { Invocation, ProjectContext, TestInvocation } from "../../profile.js";
import { PROGRAMS } from "../../programs.inlined.js";
import { absolute, isInside, join, relative } from "../../repo-path.js";
import { filesIn, scratchName } from "../../scratch-folder.js";
import type { Sign, Stack } from "../../stack.js";
import { ecosystem, jsonFile } from "../ecosystem.js";
import { type Request, runnerStack } from "../runner/runner-stack.js";
import { commandsOf, type Discovery, type Suite } from "../runner/suites.js";
import { reaches } from "../scripts/arguments.js";
import { runnerCommands } from "../scripts/script-command.js";
import { type DenoCommand, findDenoTest, readDenoCommand } from "./deno-command.js";
import { configFileIn, DENO_CONFIG, denoPackages, denoWorkspace } from "./deno-config.js";
import { admission, DISCOVERED, includedIn, isTestFile, takes } from "./deno-discovery.js";
import { readDenoManifest } from "./deno-manifest.js";
import { readDenoReport } from "./deno-report.js";
import { build, denoEnvironment, gates, isLocked, relock, setup, testCommand } from "./deno-tasks.js";

const conventions = `Tests use Deno's own runner: Deno.test, with the assertions that the project's other tests use, or "node:assert/strict".
Name a test file *.test.ts or *_test.ts, as the project does, and import local files with their endings.
Tests get the permissions of the test task in deno.json, and no others.
Unless that task turns it off, types are checked before tests run, so a type error in a test or in what it imports fails the whole file.
Do not use ignore, skip or only, and never call Deno.exit in a test or in code that it imports. Snapshots are never written during verification.
Add a dependency with \`deno add jsr:NAME\` or \`deno add npm:NAME\`.`;

const scaffold = {
  "deno.json": jsonFile({ tasks: { test: "deno test --allow-all" } }),
  ".gitignore": "node_modules/\n/coverage/\n",
};

/** Deno's built-in test runner. */
export const deno: Stack = runnerStack({
  id: "deno",
  conventions,
  scaffold,
  testFiles: [DISCOVERED],
  configName: DENO_CONFIG,
  signs,
  find: findDenoTest,
  isTestFile,
  packages: denoPackages,
  covers: (root, member) =>
    member.commands.length === 0 &&
    member.testFiles.every((file) => commandsIn(root).some((command) => reaches(command, file))),
  discovery,
  endings: () => ["ts", "js"],
  hooks: ({ pack: { folder, json } }) => textsOf(objectOf(json.lint).plugins).map((path) => join(folder, path)),
  read: readDenoCommand,
  commandsFor: (target, commands) => [commands.find((each) => reaches(each, target)) ?? commands[0]],
  invocations: (request) => [invocation(request)],
  targetCommand,
  targetProblem,
  base: {
    ...ecosystem,
    manifests: ["**/{deno.json,deno.jsonc,import_map.json,import-map.json,package.json}"],
    lockfiles: ["**/deno.lock"],
    // For an agent's own commands. Brunch's use a cache in the worktree.
    caches: [],
    // Deno fetches what a file imports by URL when the tests run, and files what it caches by registry.
    passEnv: [...ecosystem.passEnv, "DENO_CERT", "DENO_TLS_CA_STORE", "JSR_URL", "NPM_CONFIG_REGISTRY"],
    installEnv: [...ecosystem.installEnv, "DENO_AUTH_TOKENS"],
    toolchain: {
      setup,
      // Nothing can be linked from there into a worktree, so worktrees can share it.
      cacheVariables: () => ({ DENO_DIR: ".cache/deno" }),
      relock,
      gates,
      build,
      testCommand,
      readManifest: readDenoManifest,
    },
  },
});

function signs(listing: Listing, root: string): Sign[] {
  const packages = denoPackages({ listing, root });
  const runs = packages
    .filter((pack) => runnerCommands(pack, findDenoTest).length > 0)
    .map(({ folder }) => configFileIn(listing, folder) ?? join(folder, "package.json"))
    .map((file): Sign => ({ weight: "runs", seen: `the test task in ${file} runs deno test` }));
  const config = configFileIn(listing, root);
  // A test task that runs something else leaves the config no evidence.
  const isPlain = config !== undefined && !packages[0].scripts.has("test");
  return isPlain ? [...runs, { weight: "has", seen: `there is a ${config}` }] : runs;
}

const commandsIn = (suite: Suite): DenoCommand[] => commandsOf(suite).map(readDenoCommand);

function discovery(suite: Suite, context: ProjectContext): Discovery {
  const commands = commandsIn(suite);
  const admits = admission(context);
  return {
    finds: (file) => commands.some((command) => takes(command, file) && admits(command, file)),
    hints: [
      ...commands.flatMap(({ paths, cwd }) => paths.map((path) => join(cwd, path))),
      ...denoPackages(context).flatMap(includedIn),
    ],
  };
}

/** Deno is given its files by name, so those that its configs leave out are left out here. */
function filesFor({ context, run, command }: Request<DenoCommand>): string[] {
  const admits = admission(context);
  const { files } = context.listing;
  const isOwn = (file: string): boolean => !run.without.some((folder) => isInside(folder, file));
  const wanted = run.targets === "all" ? files.filter((file) => takes(command, file) && isOwn(file)) : run.targets;
  return wanted.filter((file) => files.includes(file) && admits(command, file));
}

function flagsOf(context: ProjectContext, suite: Suite, { flags }: DenoCommand): string[] {
  const namesLock = flags.some((flag) => /^--(no-)?lock\b/.test(flag));
  const hasPermissions = [suite.pack, denoWorkspace(context)[0]].some(
    ({ json }) => "permissions" in objectOf(json.test),
  );
  return [
    // With no task to say what tests may do, they may do what any other runner's may.
    ...(suite.commands.length > 0 ? flags : [hasPermissions ? "--permission-set" : "--allow-all"]),
    ...(isLocked(context) || namesLock ? [] : ["--no-lock"]),
  ];
}

function targetCommand(context: ProjectContext, suite: Suite, command: DenoCommand, target: string): Invocation {
  const { cwd, env } = command;
  const rest = argumentsOfTests(command);
  const args = [
    ...flagsOf(context, suite, command),
    relative(cwd, target),
    ...(rest.length > 0 ? ["--", ...rest] : []),
  ];
  return { argv: ["deno", "test", ...args], cwd, env };
}

/** A lone `--update` is how the standard library's snapshots are rewritten. */
const argumentsOfTests = ({ rest }: DenoCommand): string[] => rest.filter((word) => !/^(-u|--update)$/.test(word));

function invocation(request: Request<DenoCommand>): TestInvocation {
  const { context, run, command, scratch } = request;
  const targets = filesFor(request);
  const { cwd, env } = command;
  const folder = scratchName(scratch, "deno", [command, targets]);
  const report = `${folder}/report.jsonl`;
  const driver = `${folder}/driver.mjs`;
  const settings = {
    report,
    files: targets.map((target) => absolute(context.checkout, target)),
    preload: `${folder}/preload.mjs`,
    rest: argumentsOfTests(command),
  };
  const flags = flagsOf(context, run, command);
  return {
    argv: ["deno", "run", "--no-config", "--no-lock", "--no-npm", "--allow-all", driver, "test", ...flags],
    cwd,
    env: { ...env, ...denoEnvironment(context), FORCE_COLOR: "" },
    // Deno fetches what a file imports as it runs it.
    online: true,
    files: filesIn(folder, { "driver.mjs": PROGRAMS.denoDriver, "preload.mjs": PROGRAMS.denoPreload }, settings),
    report,
    read: (ended) => readDenoReport(ended, context.checkout),
  };
}

function targetProblem(context: ProjectContext, suite: Suite, target: string): string | undefined {
  if (/[*?]/.test(target)) return `Deno would take ${target} for a glob. Name it without "*" or "?".`;
  const commands = commandsIn(suite);
  if (!commands.some((command) => admission(context)(command, target))) {
    return `\`deno test\` leaves out ${target}: see "include" and "exclude" in deno.json, and put it beside the other tests.`;
  }
  if (isTestFile(target) || commands.some((command) => takes(command, target))) return undefined;
  return `\`deno test\` does not find ${target} by its name. Name it *.test.ts or *_test.ts.`;
}
