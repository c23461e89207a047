import * as Either from "effect/Either";
import shellQuote from "shell-quote";
import { AgentSpecError } from "../agent.js";

/** Splits a command line into words by a shell's quoting rules. Nothing is expanded. */
export function splitCommand(line: string): Either.Either<[string, ...string[]], AgentSpecError> {
  const refuse = (message: string, hint: string) => Either.left(new AgentSpecError({ message, hint }));
  const useShell = `To use a shell, name one: command:sh -c '${line.replaceAll("'", `'\\''`)}'`;
  if (/['"]/.test(line.replace(QUOTED, ""))) {
    return refuse("The agent's command has a quote that is never closed.", "Close it, or put a backslash before it.");
  }
  const words: string[] = [];
  for (const entry of shellQuote.parse(escapeExpansions(line))) {
    if (typeof entry === "string") words.push(entry);
    else if ("pattern" in entry) words.push(entry.pattern);
    else {
      const operator = "op" in entry ? entry.op : "#";
      return refuse(`The agent's command has the shell operator "${operator}", but no shell runs it.`, useShell);
    }
  }
  const [program, ...rest] = words;
  if (!program) return refuse("The command agent has no command.", 'Give one, as in "command:node agent.mjs".');
  if (/^\w+=/.test(program)) {
    return refuse("The agent's command starts by setting a variable, but no shell runs it.", `Put "env" before it.`);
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
