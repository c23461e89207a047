import { type Command, type CommandArgument, parse, type SyntaxNode, type WordPart } from "unbash";

/** One link of a chain: what stands between two `&&`, semicolons or line ends. */
export interface Link {
  /** As it was written. */
  readonly text: string;
  /** Every command in it, those inside `$(…)` too. */
  readonly commands: readonly (readonly string[])[];
}

/** Splits a script into its links. One that does not parse, or that leaves a job running, is a single link. */
export function linksIn(script: string): Link[] {
  const parsed = parse(script);
  const linkOf = (node: SyntaxNode, text: string): Link => ({ text, commands: commandsUnder(node, EVERYWHERE) });
  // A here-document's text lies outside its command's.
  if (parsed.errors?.length || script.includes("<<") || parsed.commands.some(({ background }) => background))
    return [linkOf(parsed, script)];
  return parsed.commands
    .flatMap(({ command }): readonly SyntaxNode[] =>
      command.type === "AndOr" && !command.operators.includes("||") ? command.commands : [command],
    )
    .map((node) => linkOf(node, script.slice(node.pos, node.end)));
}

/** A script's commands, each a list of words, without redirections. One that does not parse has none. */
export function commandsIn(script: string): string[][] {
  const parsed = parse(script);
  return parsed.errors?.length ? [] : commandsUnder(parsed, STATEMENTS);
}

/** The fields of the syntax tree that lead to commands, and those that also lead into words. */
const STATEMENTS = ["commands", "command", "clause", "then", "elif", "else", "body", "items"];
const EVERYWHERE = [
  ...STATEMENTS,
  "prefix",
  "suffix",
  "value",
  "parts",
  "script",
  "expression",
  "operand",
  "operands",
  "left",
  "right",
  "wordlist",
];

function commandsUnder(node: unknown, fields: readonly string[]): string[][] {
  if (Array.isArray(node)) return node.flatMap((each) => commandsUnder(each, fields));
  if (typeof node !== "object" || node === null) return [];
  const own = (node as SyntaxNode).type === "Command" ? [wordsOf(node as Command)] : [];
  const inner = fields.flatMap((field) => commandsUnder((node as Record<string, unknown>)[field], fields));
  return [...own.filter((words) => words.length > 0), ...inner];
}

function wordsOf({ prefix, name, args }: Command): string[] {
  const assignments = prefix.filter((each) => each.type === "Assignment");
  return unwrapGlob([...assignments, ...(name ? [name] : []), ...args].map(valueOf).filter(Boolean));
}

function valueOf(word: CommandArgument): string {
  if (word.type === "Assignment") return `${word.name}=${word.value.type === "Word" ? valueOf(word.value) : ""}`;
  const [only, second] = word.parts ?? [];
  if (only?.type === "CommandExpansion" && !second) return filesListedBy(only.script);
  return word.parts?.map(valueOfPart).join("") ?? word.value;
}

/** Tests get an allow-listed environment, so a variable is taken to be unset: it is its default, or nothing. */
function valueOfPart(part: WordPart): string {
  switch (part.type) {
    case "DoubleQuoted":
      return part.parts.map(valueOfPart).join("");
    case "SimpleExpansion":
    case "CommandExpansion":
      return /^(\$PWD|\$\(pwd\)|`pwd`)$/.test(part.text) ? "." : "";
    case "ParameterExpansion":
      if (part.parameter === "PWD") return ".";
      return part.operation?.type === "Default" && part.operation.operator.endsWith("-")
        ? valueOf(part.operation.operand)
        : "";
    default:
      return "value" in part ? part.value : part.text;
  }
}

/** Stands for files that only a shell could list: every file named like a test. */
const ANY_TEST = "**/*.{test,spec}.{js,cjs,mjs,ts,cts,mts}";

/** A glob for what a command, such as `$(find test -name "*.js")`, would print. */
function filesListedBy(script: unknown): string {
  const [[program, folder, ...rest] = []] = commandsUnder(script, STATEMENTS);
  if (program === "pwd") return ".";
  return program === "find" && rest.includes("-name") ? `${folder}/**/${rest[rest.indexOf("-name") + 1]}` : ANY_TEST;
}

/** `glob -c "node --test" PATTERN` is how projects give Node 20 a glob. */
function unwrapGlob(words: string[]): string[] {
  const at = words.findIndex((word) => word === "-c" || word === "--cmd");
  if (words[0] !== "glob" || at < 0) return words;
  const patterns = words.filter((word, index) => index > 0 && index !== at + 1 && !word.startsWith("-"));
  return [...(commandsIn(words[at + 1] ?? "")[0] ?? []), ...patterns];
}
