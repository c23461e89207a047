import type { TestInvocation } from "../../profile.js";
import { PROGRAMS } from "../../programs.inlined.js";
import { fits, isInside, relative } from "../../repo-path.js";
import type { Stack } from "../../stack.js";
import { type Config, stringsUnder } from "../config/config.js";
import { ecosystem, SOURCE } from "../ecosystem.js";
import { eventRun, preloading } from "../events/event-run.js";
import { libraryStack, startOf } from "../runner/library-stack.js";
import { fitsAny, namedBy, searchesFor } from "../runner/path-patterns.js";
import type { Request } from "../runner/runner-stack.js";
import type { Discovery } from "../runner/suites.js";
import { anyOf, type Grammar, literalGlob, valuesOf } from "../scripts/arguments.js";
import { finderOf, programsNamed, readRunnerCommand, type RunnerCommand } from "../scripts/runner-command.js";
import { tapEvents } from "./tap-events.js";

const conventions = `Tests use tap or tape: take the one that the project's other tests take, with import or require as they do.
Put assertions inside named tests, and end each test with t.end(), t.plan() or an async function, as those tests do.
Do not use skip, todo or only. Snapshots are never written during verification, so state expected values in the test.
Never call process.exit in a test or in code that it imports. Close servers and timers.`;

const named = programsNamed("tap", "tape");

/** These commands of tap's run no tests. */
const programIn: typeof named = (word, next) =>
  /^(build|config|list|plugin|repl|replay|report|versions?)$/.test(next ?? "") ? undefined : named(word, next);

const TAP: Grammar = {
  short: {
    "-b": "--bail",
    "-g": "--grep",
    "-j": "--jobs",
    "-M": "--coverage-map",
    "-n": "--changed",
    "-O": "--only",
    "-o": "--output-file",
    "-R": "--reporter",
    "-S": "--snapshot",
    "-t": "--timeout",
    "-w": "--watch",
    "-cov": "--coverage",
  },
  valued: anyOf(
    "after|before|coverage(Exclude|Map|Report)|exclude|files|grep|include|jobs|libtapSettings|(node|nyc|reporter|test)Arg",
    "output(Dir|File)|plugin|rcfile|reporter(File)?|save|serial|test(Env|Ignore|Regex)|timeout|tsconfig",
  ),
  dropped: anyOf(
    "100|bail|branches|browser|changed|(checkC|c|disableC|showFullC|allow.*C)overage.*|cov|functions|lines|nycArg|only",
    "output.*|reporter.*|-R.*|save|snapshot|statements|watch",
  ),
};

const TAPE: Grammar = {
  short: { "-i": "--ignore", "-r": "--require" },
  valued: anyOf("ignore(Pattern)?|import|require"),
  dropped: anyOf("only|strict"),
};

const isTestFile = fits(`**/{{test,tests,__test__,__tests__}/**/*,test,tests,*.test,*.tests,*.spec}.${SOURCE}`);

/** tap and tape, on Node. */
export const nodeTap: Stack = libraryStack({
  id: "node-tap",
  name: "tap or tape",
  dependencies: ["tap", "tape"],
  conventions,
  testFiles: [`**/{test,tests,*.tests}.${SOURCE}`, "**/{tap-snapshots,__test__}/**"],
  configFiles: ["**/.taprc*"],
  base: { ...ecosystem, leftovers: [...ecosystem.leftovers, ".tap/", "**/.tap/fixtures/", "tap-testdir-*/"] },
  config: { name: /^\.taprc$/, manifestKey: "tap" },
  isTestFile,
  find: finderOf(programIn),
  read(written, _listing, { pack }) {
    const usual = pack.dependencies.has("tape") && !pack.dependencies.has("tap") ? "tape" : "tap";
    const command = readRunnerCommand(written, { programIn, usual, grammar: TAP });
    if (command.program === "tap") return { ...command, paths: command.paths.filter((path) => path !== "run") };
    const ofTape = readRunnerCommand(written, { programIn, usual, grammar: TAPE });
    // tape looks for nothing by itself, so a script such as `node test` leaves only the usual places.
    return ofTape.paths.length > 0 ? ofTape : { ...ofTape, paths: ["{test,tests}/*.{js,cjs,mjs}", "test.js"] };
  },
  discovery,
  hooks: ({ flags }, configs) =>
    ["before", "after", "rcfile", "extends", "plugin", "node-arg", "coverage-map", "libtap-settings"]
      .flatMap((key) => [...valuesOf(flags, `--${key}`), ...stringsUnder(configs, key)])
      .map((word) => word.replace(/^--[\w-]+=/, "")),
  invocations: (request, finds) => (request.command.program === "tap" ? [ofTap(request)] : ofTape(request, finds)),
  targetArguments: (path, { flags }) => [...flags, path],
});

function discovery({ program, flags, paths }: RunnerCommand, configs: readonly Config[]): Discovery {
  // tape loads a folder as Node would, by its index.
  if (program === "tape")
    return { finds: fitsAny(paths.flatMap((path) => [path, `${path}{,/index}.js`])), hints: paths };
  const setting = (key: string): string[] => [...valuesOf(flags, `--${key}`), ...stringsUnder(configs, key)];
  const given = [paths, setting("files")].find((list) => list.length > 0);
  if (given) return { finds: namedBy(given), hints: given };
  const included = setting("include").map((glob) => glob.replace("__EXTENSIONS__", SOURCE));
  const wanted = [...included.map((glob) => fitsAny([glob])), ...setting("test-regex").map(searchesFor)];
  const unwanted = [fitsAny(setting("exclude")), ...setting("test-ignore").map(searchesFor)];
  return {
    finds: (file) =>
      (wanted.length > 0 ? wanted : [isTestFile]).some((matches) => matches(file)) &&
      !unwanted.some((matches) => matches(file)),
    hints: [...included, "test"],
  };
}

/** tap gets the script's own paths even for a target, so that it runs none that the project's own run leaves out. */
function ofTap(request: Request): TestInvocation {
  const { flags, paths, rest, env } = request.command;
  const dialect = { noFiles: /No valid test files found/, translate: tapEvents };
  const { folder, withPrograms, reporting } = eventRun(request, dialect);
  return {
    ...reporting,
    argv: [...startOf(request), ...flags, ...paths, ...rest],
    env: { ...preloading(`${folder}/tap-preload.cjs`, env), TAP_SNAPSHOT: "0" },
    files: withPrograms({ "tap-preload.cjs": PROGRAMS.tapPreload }),
  };
}

/** tape is started once for each file, since one that throws would stop them all. */
function ofTape(request: Request, finds: Discovery["finds"]): TestInvocation[] {
  const { context, run, command } = request;
  const isAsked = (file: string): boolean =>
    run.targets === "all" ? !run.without.some((folder) => isInside(folder, file)) : run.targets.includes(file);
  return context.listing.files
    .filter((file) => isAsked(file) && finds(file))
    .map((file) => {
      const { folder, withPrograms, reporting } = eventRun({ ...request, run: { ...run, targets: [file] } });
      return {
        ...reporting,
        argv: [...startOf(request), literalGlob(relative(command.cwd, file)), ...command.flags],
        env: preloading(`${folder}/tape-preload.cjs`, command.env),
        files: withPrograms({ "tape-preload.cjs": PROGRAMS.tapePreload }),
      };
    });
}
