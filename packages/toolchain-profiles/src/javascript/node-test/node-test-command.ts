import type { Listing } from "../../listing.js";
import { objectOf, parseYaml, textsOf } from "../../parsed-data.js";
import { baseName, join } from "../../repo-path.js";
import { anyOf, type Grammar, valuesOf } from "../scripts/arguments.js";
import { finderOf, programsNamed, readRunnerCommand, type RunnerCommand } from "../scripts/runner-command.js";
import type { FindRunner, ScriptCommand } from "../scripts/script-command.js";

/** How a project starts `node --test`, less whatever would narrow, repeat or reformat the run. */
export interface NodeTestCommand extends Omit<RunnerCommand, "rest"> {
  /** Globs, from `cwd`, for files that are left out though `paths` takes them in. */
  readonly ignored: readonly string[];
}

/** Finds `node --test`, `tsx --test` or borp. */
export const findNodeTest: FindRunner = (words) => Math.max(findNode(words), findBorp(words));

const findNode: FindRunner = (words) =>
  words.slice(0, Math.max(0, words.indexOf("--test"))).findLastIndex((word, index) => {
    const isValue = VALUED.test(SHORT.get(words[index - 1] ?? "") ?? words[index - 1] ?? "");
    return /^(node|tsx)$/.test(baseName(word)) && !isValue;
  });

/** Takes apart a command that starts with the runner. */
export function readNodeTestCommand(command: ScriptCommand, listing: Listing): NodeTestCommand {
  const { words, env, cwd } = command;
  if (findBorp(words) >= 0) return readBorpCommand(command, listing);
  const [first = "node", ...rest] = words;
  const program = baseName(first);
  const options = env.NODE_OPTIONS?.split(" ").filter(Boolean);
  const kept = options && split(options);
  return {
    program,
    ...split(program === "tsx" && rest[0] === "watch" ? rest.slice(1) : rest),
    ignored: [],
    env: { ...env, ...(kept && { NODE_OPTIONS: kept.inOrder.join(" ") }) },
    cwd,
  };
}

const SHORT = new Map([
  ["-r", "--require"],
  ["-C", "--conditions"],
]);

/** Flags whose value may be the next word. */
const VALUED = new RegExp(
  `^--(${[
    "import|require|loader|experimental-loader|conditions|env-file(-if-exists)?|tsconfig|watch-path|title",
    "disable-warning|unhandled-rejections|dns-result-order|redirect-warnings|localstorage-file|icu-data-dir",
    "experimental-(default-type|config-file|specifier-resolution)|allow-fs-(read|write)|inspect-port",
    "(experimental-)?test-(isolation|tag-filter)",
    "test-(concurrency|timeout|global-setup|shard|reporter(-destination)?|(name|skip)-pattern)",
    "test-(coverage-\\w+|rerun-failures|random-seed)",
  ].join("|")})$`,
);

// Without isolation there is no process per file, and so no telling which file exited or owns a test.
const DROPPED = new RegExp(
  `^--(${[
    "test|watch.*|inspect.*|(experimental-)?test-(coverage.*|isolation|tag-filter)",
    "test-(reporter.*|only|(name|skip)-pattern|shard|bail|update-snapshots|rerun-failures|random.*)",
  ].join("|")})?(=|$)`,
);

function split(words: readonly string[]) {
  const inOrder: string[] = [];
  for (let index = 0; index < words.length; index++) {
    const word = SHORT.get(words[index] ?? "") ?? words[index] ?? "";
    const whole = VALUED.test(word) ? `${word}=${words[++index] ?? ""}` : word;
    if (!DROPPED.test(whole)) inOrder.push(whole);
  }
  const isFlag = (word: string) => word.startsWith("-");
  return { inOrder, flags: inOrder.filter(isFlag), paths: inOrder.filter((word) => !isFlag(word)) };
}

/** Fits the name of borp's config. */
export const BORP_CONFIG = /^\.borp\.ya?ml$/;

const programIn = programsNamed("borp");

/** Finds borp, which runs files with Node's own runner. */
const findBorp = finderOf(programIn);

/** The `node --test` that runs what a command of borp's would, but for TypeScript that borp compiles first. */
function readBorpCommand(written: ScriptCommand, listing: Listing): NodeTestCommand {
  const { flags, paths, env, cwd } = readRunnerCommand(written, { programIn, usual: "borp", grammar: BORP_GRAMMAR });
  const config = listing.texts.get(join(cwd, ".borp.yaml")) ?? listing.texts.get(join(cwd, ".borp.yml")) ?? "";
  const files = [...paths, ...textsOf(objectOf(parseYaml(config)).files)];
  const wanted = [files.filter((glob) => !glob.startsWith("!")), valuesOf(flags, "--pattern")];
  const unwanted = files.filter((glob) => glob.startsWith("!")).map((glob) => glob.slice(1));
  return {
    program: "node",
    flags: [
      ...flags.filter((flag) => flag === "--expose-gc"),
      ...valuesOf(flags, "--concurrency").map((count) => `--test-concurrency=${count}`),
    ],
    paths: wanted.find((globs) => globs.length > 0) ?? ["**/*.test.{cjs,mjs,js}"],
    ignored: [...unwanted, ...valuesOf(flags, "--ignore")],
    env,
    cwd,
  };
}

const BORP_GRAMMAR: Grammar = {
  short: {
    "-c": "--concurrency",
    "-i": "--ignore",
    "-p": "--pattern",
    "-P": "--post-compile",
    "-r": "--reporter",
    "-X": "--coverage-exclude",
  },
  valued: anyOf("concurrency|coverageExclude|ignore|pattern|postCompile|reporter"),
  dropped: anyOf("coverage.*|reporter"),
};
