import type { Listing } from "../../listing.js";
import { type JsonObject, objectOf, textOf, textsOf } from "../../parsed-data.js";
import { baseName, fits, isInside, join } from "../../repo-path.js";
import { anyOf, expandGlobs, type Grammar, readArguments, valuesOf } from "../scripts/arguments.js";
import type { RunnerCommand } from "../scripts/runner-command.js";
import type { FindRunner, ScriptCommand } from "../scripts/script-command.js";
import { bunfigAt } from "../workspace/workspace.js";

/** How a project starts `bun test`. Its paths may be parts of paths. */
export interface BunCommand extends Omit<RunnerCommand, "program" | "rest"> {
  /** Its bunfig.toml. Undefined where that cannot be read here, and is left to Bun. */
  readonly config: JsonObject | undefined;
  /** The flag that names that config, where `flags` has lost it. */
  readonly namedConfig: readonly string[];
  /** Globs, from `cwd`. */
  readonly ignored: readonly string[];
}

/** Finds `bun test`. `bun run test` and `bun --filter x test` run scripts. */
export const findBunTest: FindRunner = (words) =>
  words.findIndex((word, index) => {
    if (baseName(word) !== "bun") return false;
    const { flags, paths } = readArguments(words.slice(index + 1), GRAMMAR);
    return paths[0] === "test" && !flags.some((flag) => /^--(filter|workspaces)(=|$)/.test(flag));
  });

/** Takes apart a command that starts with the runner. */
export function readBunCommand({ words, env, cwd: start }: ScriptCommand, listing: Listing): BunCommand {
  const { flags, paths, rest } = readArguments(words.slice(1), GRAMMAR);
  const cwd = join(start, valuesOf(flags, "--cwd")[0] ?? "");
  const [named] = valuesOf(flags, "--config");
  const file = join(cwd, named ?? "bunfig.toml");
  const config = named === undefined || listing.texts.has(file) ? bunfigAt(listing, file) : undefined;
  const ignored = valuesOf(flags, "--path-ignore-patterns");
  // Workers' output is what names some faults, and is not kept apart. The isolation that they bring stays.
  const isolates = flags.some((flag) => flag.startsWith("--parallel")) && !flags.some((flag) => /isolate/.test(flag));
  const replaced = config ? /^--(cwd|config|path-ignore-patterns|parallel)/ : /^--(cwd|path-ignore-patterns|parallel)/;
  return {
    flags: [...flags.filter((flag) => !replaced.test(flag)), ...(isolates ? ["--isolate"] : [])],
    paths: expandGlobs([...paths.slice(1), ...rest], listing, cwd),
    env,
    cwd,
    config,
    namedConfig: config && named !== undefined ? [`--config=${named}`] : [],
    ignored: ignored.length > 0 ? ignored : textsOf(objectOf(config?.test).pathIgnorePatterns),
  };
}

/** The folder in which the config has Bun look for tests. */
export const testRootOf = ({ cwd, config }: BunCommand): string => join(cwd, textOf(objectOf(config?.test).root));

/** Whether the config lets Bun find a file. */
export const admits = (command: BunCommand, file: string): boolean =>
  isInside(testRootOf(command), file) &&
  !command.ignored.some((glob) => [glob, `${glob}/**`].some((each) => fits(join(command.cwd, each))(file)));

/** Whether the command's own filters select a file. */
export const selects = ({ paths, cwd }: BunCommand, file: string): boolean =>
  paths.length === 0 ||
  paths.some((path) => (path.startsWith(".") ? isInside(join(cwd, path), file) : file.includes(path)));

const GRAMMAR: Grammar = {
  short: {
    "-c": "--config",
    "-d": "--define",
    "-F": "--filter",
    "-l": "--loader",
    "-r": "--preload",
    "-t": "--test-name-pattern",
    "-u": "--update-snapshots",
  },
  valued: anyOf(
    "conditions|config|coverage(Dir|Reporter)|cwd|define|envFile|environment|filesFrom|filter|globals|grep|import",
    "loader|pathIgnorePatterns|preload|reporter.*|require|shard|testNamePattern|timings|tsconfigOverride",
  ),
  dropped: anyOf(
    "bail|changed|coverage.*|dots|grep|hot|inspect.*|install|only|onlyFailures|passWithNoTests|randomize|reporter.*",
    "rerunEach|seed|shard|testNamePattern|timings|todo|update(Snapshots|Timings)|watch",
  ),
};
