import { stringify } from "smol-toml";
import { type JsonObject, objectOf, textsOf } from "../../parsed-data.js";
import type { Invocation, ProjectContext, TestInvocation } from "../../profile.js";
import { absolute, fits, join, relative } from "../../repo-path.js";
import { scratchName } from "../../scratch-folder.js";
import type { Stack } from "../../stack.js";
import { BUNDLED, NODE_TYPESCRIPT, SOURCE, typescriptProject } from "../ecosystem.js";
import { type Request, runnerStack, typedCommand } from "../runner/runner-stack.js";
import { commandsOf, type Discovery, type Suite } from "../runner/suites.js";
import { literalGlob } from "../scripts/arguments.js";
import { packageManagerOf, programOf } from "../workspace/package-manager.js";
import { admits, type BunCommand, findBunTest, readBunCommand, selects, testRootOf } from "./bun-command.js";
import { readBunReport } from "./bun-report.js";
import { bunSigns } from "./bun-signs.js";

const conventions = `Tests use Bun's own runner: import { describe, expect, test } from "bun:test".
Name a test file as the project's other tests are named, with .test or .spec before its ending.
Do not use skip, todo or only. Snapshots are never written during verification, so state expected values in the test.
All test files share one process: undo mocks and changes to globals, and never call process.exit in a test or in code that it imports.
To run a program from a test, spawn process.execPath with the file.
Add a dependency with the project's package manager (\`bun add NAME\` unless the lockfile says otherwise).`;

const scaffold = typescriptProject(
  {
    type: "module",
    scripts: { test: "bun test" },
    devDependencies: { "@types/bun": "1.4.5", typescript: NODE_TYPESCRIPT.typescript },
  },
  { ...BUNDLED, types: ["bun"] },
);

const DISCOVERED = `**/*{.,_}{test,spec}.${SOURCE}`;
const isTestFile = fits(DISCOVERED);

/** Bun's built-in test runner. */
export const bun: Stack = runnerStack({
  id: "bun",
  conventions,
  scaffold,
  testFiles: [DISCOVERED],
  signs: bunSigns,
  find: findBunTest,
  isTestFile,
  covers: (root, member, context) =>
    member.commands.length === 0 &&
    !context.listing.files.includes(join(member.pack.folder, "bunfig.toml")) &&
    member.testFiles.every(discovery(root, context).finds),
  discovery,
  endings: (_place, _folder, typed) => (typed ? ["ts"] : ["js"]),
  hooks: (suite, context) =>
    commandsIn(suite, context).flatMap(({ config, cwd }) =>
      [config?.preload, objectOf(config?.test).preload].flatMap(textsOf).map((path) => join(cwd, path)),
    ),
  read: readBunCommand,
  commandsFor: (target, commands) => {
    const command = commands.find((each) => runs(each, target)) ?? commands[0];
    // Given its path, Bun would run a file that the project's own run never finds.
    return command && admits(command, target) ? [command] : [];
  },
  invocations: (request) => [invocation(request)],
  targetCommand,
  targetProblem,
});

const commandsIn = (suite: Suite, { listing }: ProjectContext): BunCommand[] =>
  commandsOf(suite).map((command) => readBunCommand(command, listing));

const runs = (command: BunCommand, file: string): boolean => admits(command, file) && selects(command, file);

function discovery(suite: Suite, context: ProjectContext): Discovery {
  const commands = commandsIn(suite, context);
  return {
    finds: (file) => isTestFile(file) && commands.some((command) => runs(command, file)),
    hints: commands.flatMap((command) => [
      ...command.paths.map((path) => join(command.cwd, path)),
      testRootOf(command),
    ]),
  };
}

const installsBun = (context: ProjectContext, { pack }: Suite): boolean =>
  [pack, packageManagerOf(context).top].some(({ dependencies }) => dependencies.has("bun"));

function targetCommand(context: ProjectContext, suite: Suite, command: BunCommand, target: string): Invocation {
  const { cwd, env, flags, namedConfig } = command;
  const args = ["test", `./${relative(cwd, target)}`, ...flags, ...namedConfig];
  if (installsBun(context, suite)) return typedCommand(context, suite, { program: "bun", env, cwd }, args);
  return { argv: ["bun", ...args], cwd, env };
}

function invocation({ context, run, command, scratch }: Request<BunCommand>): TestInvocation {
  const { cwd, env, flags, config } = command;
  const paths = run.targets === "all" ? command.paths : run.targets.map((target) => absolute(context.checkout, target));
  const ignored = [...command.ignored, ...run.without.map((folder) => `${literalGlob(relative(cwd, folder))}/**`)];
  const name = scratchName(scratch, "bun", [cwd, env, flags, paths, config]);
  const report = `${name}.xml`;
  return {
    argv: [
      ...(installsBun(context, run) ? programOf(context, run.pack.folder, "bun") : ["bun"]),
      "test",
      ...paths,
      ...flags,
      ...(config ? [`--config=${name}.toml`] : []),
      ...ignored.map((glob) => `--path-ignore-patterns=${glob}`),
      // Where there is no node_modules, Bun would fetch any package that a file imports.
      "--no-install",
      "--pass-with-no-tests",
      "--reporter=junit",
      `--reporter-outfile=${report}`,
    ],
    cwd,
    // In CI mode `only` is refused, and a missing snapshot fails its test where otherwise it would be written and pass.
    env: { ...env, CI: "true", NO_COLOR: "1", FORCE_COLOR: "0" },
    ...(config && { files: { [`${name}.toml`]: stringify(forVerdicts(config)) } }),
    report,
    read: (ended) => readBunReport(ended, context, cwd),
  };
}

/** No flag undoes these settings: a coverage threshold, for one, would fail every run of a single file. */
const RESHAPES_THE_RUN = /^(coverage.*|reporter|onlyFailures|randomize|seed|rerunEach|bail|parallel)$/;

/** `install` is left out too, as it may hold credentials. */
const forVerdicts = ({ install: _install, test, ...config }: JsonObject): JsonObject => ({
  ...config,
  test: Object.fromEntries(Object.entries(objectOf(test)).filter(([key]) => !RESHAPES_THE_RUN.test(key))),
});

function targetProblem(context: ProjectContext, suite: Suite, target: string): string | undefined {
  if (!isTestFile(target)) return `\`bun test\` does not find ${target} by its name. Name it *.test.ts or *.test.js.`;
  if (commandsIn(suite, context).some((command) => admits(command, target))) return undefined;
  return `\`bun test\` does not look for ${target}: see "root" and "pathIgnorePatterns" in bunfig.toml, and put it beside the other tests.`;
}
