import type { TestInvocation } from "../../profile.js";
import { PROGRAMS } from "../../programs.inlined.js";
import { fits, isInside, join } from "../../repo-path.js";
import type { Stack } from "../../stack.js";
import { type Config, sets, stringsUnder } from "../config/config.js";
import { SOURCE } from "../ecosystem.js";
import { eventRun } from "../events/event-run.js";
import { libraryStack, startOf } from "../runner/library-stack.js";
import { fitsAny } from "../runner/path-patterns.js";
import type { Request } from "../runner/runner-stack.js";
import type { Discovery } from "../runner/suites.js";
import { anyOf, type Grammar, literalGlob, valuesOf } from "../scripts/arguments.js";
import { finderOf, programsNamed, readRunnerCommand, type RunnerCommand } from "../scripts/runner-command.js";

const conventions = `Tests use Mocha. Take describe, it and the assertions as the project's other tests do, with import or require as they do.
Do not use skip or only, and give every test a body. Never call process.exit in a test or in code that it imports.
All test files share one process: keep hooks inside a describe, undo stubs and changes to globals, and close servers and timers.`;

const programIn = programsNamed("mocha", "ts-mocha");

const grammar: Grammar = {
  short: {
    "-b": "--bail",
    "-f": "--fgrep",
    "-g": "--grep",
    "-j": "--jobs",
    "-n": "--node-option",
    "-O": "--reporter-option",
    "-r": "--require",
    "-R": "--reporter",
    "-s": "--slow",
    "-t": "--timeout",
    "-u": "--ui",
    "-w": "--watch",
  },
  valued: anyOf(
    "compilers|conditions|config|envFile|exclude|(experimentalL|l)oader|extension|f?grep|file|globals?|ignore|import",
    "jobs|nodeOption|opts|package|project|reporter(Options?)?|require|retries|slow|spec|timeouts?|ui|watch[A-Z].*",
  ),
  dropped: anyOf("bail|dryRun|failZero|inspect.*|jobs|parallel|reporter.*|watch.*"),
};

/** Mocha, on Node. */
export const nodeMocha: Stack = libraryStack({
  id: "node-mocha",
  name: "mocha",
  conventions,
  testFiles: [`**/{test,tests}.${SOURCE}`, `**/*{-,_}{test,spec}.${SOURCE}`, "{spec,specs}/**"],
  configFiles: ["**/{.mocharc*,mocha.opts}"],
  config: { name: /^\.mocharc\.([cm]?js|jsonc?|ya?ml)$/, manifestKey: "mocha" },
  isTestFile: fits(`**/{test/**/*,test,*.test,*.spec}.${SOURCE}`),
  find: finderOf(programIn),
  read(written) {
    // To ts-mocha, `-p` names a tsconfig.
    const isTyped = written.words.some((word) => programIn(word, undefined) === "ts-mocha");
    const short = { ...grammar.short, "-p": isTyped ? "--project" : "--parallel" };
    const command = readRunnerCommand(written, { programIn, usual: "mocha", grammar: { ...grammar, short } });
    const isSpec = (flag: string): boolean => flag.startsWith("--spec=");
    const paths = [...command.paths, ...command.rest, ...valuesOf(command.flags, "--spec")];
    // ts-mocha takes its own flag only as two words.
    const flags = command.flags.filter((flag) => !isSpec(flag)).flatMap((flag) => flag.split(/(?<=^--project)=/));
    return { ...command, flags, paths };
  },
  discovery,
  hooks: ({ flags }, configs) => [
    ...valuesOf(flags, "--file"),
    ...stringsUnder(configs, "require", "file", "import", "loader", "ui", "extends"),
    ...[...valuesOf(flags, "--node-option"), ...stringsUnder(configs, "node-option", "nodeOption")].map((option) =>
      option.replace(/^[\w-]+=/, ""),
    ),
  ],
  invocations: (request) => [invocation(request)],
  // Mocha adds a config's `spec` to the paths that it is given.
  targetArguments: (path, { flags }, configs) => [
    ...flags,
    ...(sets(configs, "spec") ? [`--ignore=!**/${literalGlob(path)}`] : []),
    path,
  ],
});

function discovery({ flags, paths }: RunnerCommand, configs: readonly Config[]): Discovery {
  const setting = (key: string): string[] => [...valuesOf(flags, `--${key}`), ...stringsUnder(configs, key)];
  const given = [...paths, ...stringsUnder(configs, "spec")];
  const specs = given.length > 0 ? given : ["test", "test.js"];
  const named = setting("extension").flatMap((list) => list.split(",").map((each) => each.replace(/^\./, "")));
  const endings = named.length > 0 ? named : ["js", "cjs", "mjs"];
  const isRecursive = flags.includes("--recursive") || sets(configs, "recursive");
  const liesIn = (folder: string, file: string): boolean =>
    (isRecursive ? isInside(join(folder), file) : join(file, "..") === join(folder)) &&
    endings.some((ending) => file.endsWith(`.${ending}`));
  const isNamed = fitsAny(specs);
  const isIgnored = fitsAny([...setting("ignore"), ...setting("exclude")]);
  return {
    finds: (file) => (isNamed(file) || specs.some((folder) => liesIn(folder, file))) && !isIgnored(file),
    hints: specs,
  };
}

/** Mocha gets the script's own paths even for a target, so that it runs none that the project's own run leaves out. */
function invocation(request: Request): TestInvocation {
  const { flags, paths, env } = request.command;
  const { folder, withPrograms, reporting } = eventRun(request, { noFiles: /^.*Error: No test files found/m });
  return {
    ...reporting,
    // Paths go first, as a flag that takes a list would take them too. A test that fails often leaves a server open,
    // which would keep Mocha from ending.
    argv: [...startOf(request), ...paths, ...flags, "--exit", "--reporter", `${folder}/reporter.cjs`],
    // Snapshot libraries write nothing in CI.
    env: { ...env, CI: "true" },
    files: withPrograms({ "reporter.cjs": PROGRAMS.mochaReporter }),
  };
}
