import { baseName } from "../../repo-path.js";
import { type Arguments, type Grammar, readArguments } from "./arguments.js";
import type { FindRunner, ScriptCommand } from "./script-command.js";

/** How a project starts a runner that is a dependency's program, less whatever would cut short or reformat the run. */
export interface RunnerCommand extends Arguments {
  readonly program: string;
  readonly env: Readonly<Record<string, string>>;
  readonly cwd: string;
}

/** The runner's program that a word starts, if any. `next` is the word after it. */
export type ProgramIn = (word: string, next: string | undefined) => string | undefined;

/** Knows programs by their names, with or without a path, an ending or a version. */
export const programsNamed =
  (...names: readonly string[]): ProgramIn =>
  (word) =>
    names.find((name) => name === baseName(word).replace(/^_|\.[cm]?js$|@.+$/g, "") && !isOwnFile(word));

/** Such as `test/mocha.js`, which is the project's and not the runner. */
const isOwnFile = (word: string): boolean => /\/|\.[cm]?js$/.test(word) && !/node_modules|\.bin\//.test(word);

/** `eslint --env mocha` starts no runner, nor does `c8 --reporter tap`. */
const ONLY_MENTIONS = /^(eslint|oxlint|standard|semistandard|xo|jshint|prettier|tsc|rm|rimraf|mkdir)$/;
const NAMES_A_FORMAT = /^(-R|--(test-)?reporter|--env|--plugin|--format)$/;

/** Finds a runner or, where `node` or `tsx` is given its entry point, that program, whose flags matter too. */
export const finderOf =
  (programIn: ProgramIn): FindRunner =>
  (words) => {
    const at = indexIn(words, programIn);
    if (at < 0 || ONLY_MENTIONS.test(words[0] ?? "")) return -1;
    const node = words.slice(0, at).findLastIndex((word) => word === "node" || word === "tsx");
    return node < 0 ? at : node;
  };

const indexIn = (words: readonly string[], programIn: ProgramIn): number =>
  words.findIndex(
    (word, index) => programIn(word, words[index + 1]) !== undefined && !NAMES_A_FORMAT.test(words[index - 1] ?? ""),
  );

/** Takes apart a command that `finderOf` found. One with no words starts the `usual` program. */
export function readRunnerCommand(
  { words, env, cwd }: ScriptCommand,
  { programIn, usual, grammar }: { programIn: ProgramIn; usual: string; grammar: Grammar },
): RunnerCommand {
  const at = indexIn(words, programIn);
  const ofNode = [
    ...(words[0] === "tsx" ? ["--import=tsx"] : []),
    ...words.slice(1, Math.max(at, 1)).filter((word) => !word.startsWith("--inspect")),
  ];
  return {
    program: programIn(words[at] ?? "", words[at + 1]) ?? usual,
    ...readArguments(words.slice(at + 1), grammar),
    env: { ...env, ...(ofNode.length > 0 && { NODE_OPTIONS: [env.NODE_OPTIONS ?? "", ...ofNode].join(" ").trim() }) },
    cwd,
  };
}
