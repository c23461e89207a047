import { baseName, fits, join } from "../../repo-path.js";
import type { Package } from "../workspace/package-json.js";
import { commandsIn } from "../../checks/shell-line.js";

/** One command that a script comes down to. */
export interface ScriptCommand {
  /** From the program on. */
  readonly words: readonly string[];
  readonly env: Readonly<Record<string, string>>;
  /** From the repository root. */
  readonly cwd: string;
  /** The scripts that led to it, outermost first. */
  readonly via: readonly string[];
}

/** Finds where a runner's own command starts among words that may begin with wrappers such as `c8`; else -1. */
export type FindRunner = (words: readonly string[]) => number;

/** The commands in a package's `test` script that start a runner, each from the runner on. */
export const runnerCommands = (pack: Package, find: FindRunner): ScriptCommand[] =>
  testCommands(pack).flatMap((command) => {
    const at = command.words[0] === "echo" ? -1 : find(command.words);
    if (at < 0) return [];
    const env = { ...command.env, ...assignments(command.words.slice(0, at)) };
    return [{ ...command, env, words: command.words.slice(at) }];
  });

/** The commands of a package's `test` script, in order, with its calls to other scripts followed. */
export const testCommands = (pack: Package): ScriptCommand[] =>
  expand(pack, "test", { words: [], env: {}, cwd: pack.folder, via: [] });

/** The scripts that a line might call, erring towards too many. */
export const mentionedScripts = (line: string, names: readonly string[]): string[] => {
  if (!/\b(npm|pnpm|yarn|bun|deno|run-[sp]|npm-run-all2?|turbo|nx|lerna)\b|--run\b|npm_execpath/.test(line)) return [];
  const words = [...line.split(/[\s"'`;&|()=,]+/), ...commandsIn(line).flat()];
  return words.flatMap((word) => named(word.replace(/^(npm|pnpm|yarn|bun|deno):/, ""), names));
};

function expand(pack: Package, script: string, caller: ScriptCommand): ScriptCommand[] {
  if (caller.via.includes(script)) return [];
  const via = [...caller.via, script];
  const lines = commandsIn(pack.scripts.get(script) ?? "");
  let cwd = pack.folder;
  let exported = caller.env;
  return lines.flatMap((line, index) => {
    const words = index === lines.length - 1 ? [...line, ...caller.words] : line;
    if (words[0] === "cd") cwd = join(cwd, words[1] ?? "");
    if (words[0] === "export") exported = { ...exported, ...assignments(words) };
    const start = words.findIndex((word) => !ASSIGNMENT.test(word) && !["env", "cross-env"].includes(word));
    if (start < 0 || words[0] === "cd" || words[0] === "export") return [];
    const env = { ...exported, ...assignments(words.slice(0, start)) };
    const command = { words: words.slice(start), env, cwd, via };
    const call = cwd === pack.folder ? callIn(command.words, [...pack.scripts.keys()]) : undefined;
    return call ? call.scripts.flatMap((name) => expand(pack, name, { ...command, words: call.args })) : [command];
  });
}

const ASSIGNMENT = /^([A-Za-z_]\w*)=(.*)$/s;

const assignments = (words: readonly string[]): Record<string, string> =>
  Object.fromEntries(
    words.flatMap((word) => {
      const [, name, value] = ASSIGNMENT.exec(word) ?? [];
      // A script only ever adds to PATH, and the rest of it is not known here.
      return name === undefined || name === "PATH" ? [] : [[name, value ?? ""] as const];
    }),
  );

/** Flags that send a script to other packages, where it is not this package's script of that name. */
const ELSEWHERE = /^(-r|-w|-ws|-F|-C|-f|--members|--recursive|--workspaces?|--filter|--prefix|--dir|--cwd)(=|$)/;

/** The package's own scripts that a command runs, and the arguments that it hands on. */
export function callIn(
  words: readonly string[],
  names: readonly string[],
): { scripts: string[]; args: string[] } | undefined {
  const at = words.findIndex((word) =>
    /^(npm|pnpm|yarn|bun|deno|run-[sp]|npm-run-all2?|concurrently)$/.test(baseName(word)),
  );
  const [program = "", ...rest] = words[0] === "node" && words[1] === "--run" ? words : at < 0 ? [] : words.slice(at);
  if (/^(run-|npm-run-all|concurrently)/.test(program)) {
    const scripts = rest.flatMap((word) => named(word.replace(/^(npm|pnpm|yarn|bun)(:| run | )/, ""), names));
    return { scripts, args: [] };
  }
  // Without `run` or `task`, these words are the runtime's own commands, whatever scripts there are.
  const verb = rest.find((word) => !word.startsWith("-")) ?? "";
  if (program === "deno" ? verb !== "task" : program === "bun" && /^(test|build)$/.test(verb)) return undefined;
  const dashes = rest.includes("--") ? rest.indexOf("--") : rest.length;
  const nameAt = rest.findIndex((word) => !word.startsWith("-") && !/^(run|run-script|task)$/.test(word));
  const name = rest[nameAt];
  const own = rest.slice(0, program === "npm" ? dashes : nameAt);
  const scripts = named(name ?? "", names);
  if (scripts.length === 0 || own.some((word) => ELSEWHERE.test(word))) return undefined;
  const args = rest.slice(program === "npm" ? dashes : nameAt + 1).filter((word) => word !== "--");
  return { scripts, args };
}

/** Script names as `npm-run-all` matches them, where a colon parts a name as a slash parts a path. */
function named(pattern: string, names: readonly string[]): string[] {
  if (!/\w.*\*/.test(pattern)) return names.filter((name) => name === pattern);
  const matches = fits(pattern.replaceAll(":", "/"));
  return names.filter((name) => matches(name.replaceAll(":", "/")));
}
