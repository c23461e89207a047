import { baseName, fits, join } from "../../repo-path.js";
import { searchesFor } from "../runner/path-patterns.js";
import { anyOf, type Grammar, readArguments } from "../scripts/arguments.js";
import type { RunnerCommand } from "../scripts/runner-command.js";
import type { FindRunner, ScriptCommand } from "../scripts/script-command.js";

const startsJest = (word: string, index: number, words: readonly string[]): boolean =>
  /^jest(\.js|@.+)?$/.test(baseName(word)) || (baseName(word) === "react-scripts" && words[index + 1] === "test");

/** Finds Jest or, where `node` is given its entry point, that `node`, whose flags matter too. */
export const findJest: FindRunner = (words) => {
  const at = words.findIndex(startsJest);
  // `eslint --plugin jest` starts no runner.
  if (at < 0 || /^(eslint|oxlint|tsc|rm|rimraf|mkdir)$/.test(words[0] ?? "")) return -1;
  const node = words.slice(0, at).lastIndexOf("node");
  return node < 0 ? at : node;
};

/** Takes apart a command that `findJest` found. Its paths are regular expressions, as Jest reads them. */
export function readJestCommand({ words, env, cwd }: ScriptCommand): RunnerCommand {
  const at = words.findIndex(startsJest);
  const program = baseName(words[at] ?? "") === "react-scripts" ? "react-scripts" : "jest";
  const { flags, paths, rest } = readArguments(words.slice(at + (program === "jest" ? 1 : 2)), GRAMMAR);
  const ofNode = words.slice(1, Math.max(at, 1)).filter((word) => !word.startsWith("--inspect"));
  const isPattern = (flag: string): boolean => /^--test-?path-?patterns?=/i.test(flag);
  return {
    program,
    flags: flags.filter((flag) => !isPattern(flag)),
    paths: [...paths, ...rest, ...flags.filter(isPattern).map((flag) => flag.replace(/^.*?=/, ""))],
    rest: [],
    env: { ...env, ...(ofNode.length > 0 && { NODE_OPTIONS: [env.NODE_OPTIONS ?? "", ...ofNode].join(" ").trim() }) },
    cwd,
  };
}

/** Whether a command's own paths take in a file, given from the repository root. */
export const asksFor = ({ paths, cwd }: RunnerCommand, file: string): boolean =>
  paths.length === 0 || paths.some((path) => searchesFor(join(path))(file) || fits(join(cwd, path))(file));

const GRAMMAR: Grammar = {
  short: {
    "-b": "--bail",
    "-c": "--config",
    "-f": "--onlyFailures",
    "-o": "--onlyChanged",
    "-t": "--testNamePattern",
    "-u": "--updateSnapshot",
    "-w": "--maxWorkers",
  },
  valued: anyOf(
    "cacheDirectory|changedSince|collectCoverageFrom|config|coverage(Directory|Provider|Threshold)|env|filter|haste",
    "global(s|Setup|Teardown)|maxWorkers|moduleNameMapper|notifyMode|outputFile|preset|prettierPath|resolver|rootDir",
    "runner|shard|test(Environment(Options)?|NamePattern|ResultsProcessor|Runner|Sequencer)|transform",
    "workerIdleMemoryLimit",
  ),
  lists: anyOf(
    ".*PathIgnorePatterns|(coverageR|r)eporters|(ignoreP|selectP|p)rojects|module(Directories|FileExtensions|Paths)",
    "roots|setupFiles(AfterEnv)?|snapshotSerializers|test(Match|Regex|PathPatterns?)|transformIgnorePatterns",
    "unmockedModulePathPatterns",
  ),
  dropped: anyOf(
    "all|bail|cacheDirectory|changed.*|ci|(collectC|c)overage.*|collectTests|colors?|findRelatedTests|json|lastCommit",
    "listTests|notify.*|only(Changed|Failures)|outputFile|passWithNoTests|randomize|reporters|seed|shard|showSeed",
    "test(FailureExitCode|NamePattern|ResultsProcessor)|updateSnapshot|watch.*",
  ),
};
