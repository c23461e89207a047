import { parse, type ParseEntry } from "shell-quote";

/** Stands for files that only a shell could list: every file named like a test. */
const ANY_TEST = "**/*.{test,spec}.{js,cjs,mjs,ts,cts,mts}";

/** Splits a script into its commands, each a list of words, without redirections. One that does not parse has none. */
export function commandsIn(line: string): string[][] {
  const commands: string[][] = [[]];
  let redirected = false;
  for (const entry of entriesOf(line)) {
    const words = commands.at(-1) ?? [];
    if (typeof entry === "string" || "pattern" in entry) {
      if (!redirected) words.push(typeof entry === "string" ? entry : entry.pattern);
      redirected = false;
    } else if ("op" in entry && /[<>]/.test(entry.op)) {
      redirected = true;
    } else {
      commands.push([]);
    }
  }
  return commands.map((words) => unwrapGlob(words.filter(Boolean))).filter((words) => words.length > 0);
}

function entriesOf(line: string): ParseEntry[] {
  const plain = line
    .replace(/\$\(pwd\)|`pwd`/g, ".")
    .replace(/\$\(find\s+([\w./-]+)[^()]*?-name\s+["']?([^\s"')]+)[^()]*\)/g, "'$1/**/$2'")
    .replace(/(?<=\s)(?:\$\([^()]*\)|`[^`]*`)/g, `'${ANY_TEST}'`)
    .replace(/\$\([^()]*\)|`[^`]*`/g, "")
    .replace(/\s\d(?=>)/g, " ")
    .replaceAll("\n", ";");
  try {
    // Tests get an allow-listed environment, so a variable is unset: it is its default, or nothing.
    return parse(plain, (name) => (name === "PWD" ? "." : (/^\w+:?-(.*)/.exec(name)?.[1] ?? "")));
  } catch {
    return [];
  }
}

/** `glob -c "node --test" PATTERN` is how projects give Node 20 a glob. */
function unwrapGlob(words: string[]): string[] {
  const at = words.findIndex((word) => word === "-c" || word === "--cmd");
  if (words[0] !== "glob" || at < 0) return words;
  const patterns = words.filter((word, index) => index > 0 && index !== at + 1 && !word.startsWith("-"));
  return [...(commandsIn(words[at + 1] ?? "")[0] ?? []), ...patterns];
}
