import type { Listing } from "../../listing.js";
import { baseName } from "../../repo-path.js";
import type { FindRunner, ScriptCommand } from "../scripts/script-command.js";
import { findBorp, readBorpCommand } from "./borp-command.js";

/** How a project starts `node --test`, less whatever would narrow, repeat or reformat the run. */
export interface NodeTestCommand {
  readonly program: string;
  readonly flags: readonly string[];
  /** Paths and globs, from `cwd`. */
  readonly paths: readonly string[];
  /** Globs, from `cwd`, for files that are left out though `paths` takes them in. */
  readonly ignored: readonly string[];
  readonly env: Readonly<Record<string, string>>;
  readonly cwd: string;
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
