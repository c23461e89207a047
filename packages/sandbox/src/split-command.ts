import * as Either from "effect/Either";
import shellQuote from "shell-quote";

/** Why a command line cannot be run without a shell. `problem` continues a sentence that names the command. */
export interface SplitProblem {
  readonly problem: string;
  readonly hint: string;
}

/** Splits a command line into words by a shell's quoting rules. Nothing is expanded. */
export function splitCommand(line: string): Either.Either<[string, ...string[]], SplitProblem> {
  if (/['"]/.test(line.replace(QUOTED, ""))) {
    return Either.left({
      problem: "has a quote that is never closed",
      hint: "Close it, or put a backslash before it.",
    });
  }
  const words: string[] = [];
  for (const entry of shellQuote.parse(escapeExpansions(line))) {
    if (typeof entry === "string") words.push(entry);
    else if ("pattern" in entry) words.push(entry.pattern);
    else {
      return Either.left({
        problem: `has the shell operator "${"op" in entry ? entry.op : "#"}", but no shell runs it`,
        hint: `To use a shell, name one: sh -c '${line.replaceAll("'", `'\\''`)}'`,
      });
    }
  }
  const [program, ...rest] = words;
  if (!program) return Either.left({ problem: "is empty", hint: "Name a program, and then its arguments." });
  if (/^\w+=/.test(program)) {
    return Either.left({ problem: "starts by setting a variable, but no shell runs it", hint: 'Put "env" before it.' });
  }
  return Either.right([program, ...rest]);
}

const QUOTED = /'[^']*'|"(?:\\.|[^"\\])*"|\\./gs;

/** The parser cannot be told to leave variables and comments alone, so their signs are escaped for it. */
const escapeExpansions = (line: string): string =>
  line.replace(new RegExp(`${QUOTED.source}|[$#]`, "gs"), (piece) => {
    if (piece.length === 1) return `\\${piece}`;
    return piece.startsWith('"') ? piece.replace(/\\.|\$/gs, (sign) => (sign === "$" ? "\\$" : sign)) : piece;
  });
