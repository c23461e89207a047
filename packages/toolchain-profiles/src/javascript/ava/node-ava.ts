import type { TestInvocation } from "../../profile.js";
import { PROGRAMS } from "../../programs.inlined.js";
import { fits } from "../../repo-path.js";
import type { Stack } from "../../stack.js";
import { type Config, sets, stringsUnder } from "../config/config.js";
import { SOURCE } from "../ecosystem.js";
import { eventRun, preloading } from "../events/event-run.js";
import { libraryStack, startOf } from "../runner/library-stack.js";
import { fitsAny, namedBy } from "../runner/path-patterns.js";
import type { Request } from "../runner/runner-stack.js";
import type { Discovery } from "../runner/suites.js";
import { anyOf, type Grammar, literalGlob } from "../scripts/arguments.js";
import { finderOf, programsNamed, readRunnerCommand, type RunnerCommand } from "../scripts/runner-command.js";

const conventions = `Tests use AVA: take test from "ava", with import or require as the project's other tests do.
Titles are unique within a file, and every test asserts something. A file's tests run at the same time, unless they are test.serial.
Do not use skip, todo, failing or only. Snapshots are never written during verification, so state expected values in the test.
Never call process.exit in a test or in code that it imports. Close servers and timers.`;

const programIn = programsNamed("ava");

const grammar: Grammar = {
  short: {
    "-c": "--concurrency",
    "-m": "--match",
    "-t": "--tap",
    "-T": "--timeout",
    "-u": "--update-snapshots",
    "-w": "--watch",
  },
  valued: anyOf("concurrency|config|match|nodeArguments|timeout"),
  dropped: anyOf("failFast|tap|updateSnapshots|watch"),
};

/** Where AVA looks for tests unless it is told, less the endings. */
const USUAL = ["{,src/,source/}test", "**/{__tests__,test,tests}/**/*", "**/{*.spec,*.test,test-*}"];
const USUAL_HELPERS = "**/{test,tests,__tests__}/**/{,__}{helper,helpers,fixture,fixtures}{,__}/**";
const HELPERS = "**/{_*,_!(_)*/**}";

/** AVA, on Node. */
export const nodeAva: Stack = libraryStack({
  id: "node-ava",
  name: "ava",
  conventions,
  testFiles: [`**/{test,test-*}.${SOURCE}`, `**/{test,test-*,*.test,*.spec}.${SOURCE}.md`],
  configFiles: ["**/ava.config.*", "**/ava.*.config.*"],
  config: { name: /^ava\.config\.[cm]?js$/, manifestKey: "ava" },
  isTestFile: fits(`**/{{__tests__,test,tests}/**/*,test,test-*,*.test,*.spec}.${SOURCE}`),
  find: finderOf(programIn),
  read: (written) => readRunnerCommand(written, { programIn, usual: "ava", grammar }),
  discovery,
  hooks: (_command, configs) =>
    stringsUnder(configs, "require", "nodeArguments").map((word) => word.replace(/^--[\w-]+=/, "")),
  invocations: (request) => [invocation(request)],
  targetArguments: (path, command) => argumentsFor([literalGlob(path)], command),
});

function discovery({ paths }: RunnerCommand, configs: readonly Config[]): Discovery {
  const files = stringsUnder(configs, "files");
  const given = files.filter((glob) => !glob.startsWith("!"));
  const isTyped = sets(configs, "typescript") || sets(configs, "ts");
  const named = [...stringsUnder(configs, "extensions"), ...(isTyped ? ["ts"] : [])];
  const endings = named.length > 0 ? named : ["js", "cjs", "mjs"];
  const usual = [...USUAL.map((glob) => `${glob}.*`), `!${USUAL_HELPERS}`];
  const isFound = fitsAny([...(given.length > 0 ? [] : usual), ...files, `!${HELPERS}`]);
  const isAsked = namedBy(paths.length > 0 ? paths : [""]);
  return {
    finds: (file) => isFound(file) && isAsked(file) && endings.some((ending) => file.endsWith(`.${ending}`)),
    hints: [...paths, ...given, ...(given.length > 0 ? [] : ["test"])],
  };
}

const argumentsFor = (paths: readonly string[], { flags, rest }: RunnerCommand): string[] => [
  ...paths,
  ...flags,
  ...(rest.length > 0 ? ["--", ...rest] : []),
];

/** AVA gets the script's own paths even for a target, so that it runs none that the project's own run leaves out. */
function invocation(request: Request): TestInvocation {
  const { command } = request;
  const { folder, withPrograms, reporting } = eventRun(request);
  return {
    ...reporting,
    argv: [...startOf(request), ...argumentsFor(command.paths, command)],
    // In CI a missing snapshot fails its test, where otherwise it would be written and pass.
    env: { ...preloading(`${folder}/ava-preload.mjs`, command.env), CI: "true", AVA_FORCE_CI: "ci" },
    files: withPrograms({ "ava-preload.mjs": PROGRAMS.avaPreload }),
  };
}
