const COMMENT_OR_LITERAL = /\/\/.*|\/\*[^]*?\*\/|`[^`]*`|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g;
const DECLARATION = /\bfunc\s+((?:Test|Fuzz|Example)(?!\p{Ll})[\p{L}\p{Nd}_]*)\s*\(([^)]*)\)/gu;

/** The functions of a test file that `go test` runs: tests, fuzz tests, and examples that state their output. */
export function declaredTests(source: string): string[] {
  // An example's output comment leaves a mark that cannot be in Go code.
  const code = source.replace(COMMENT_OR_LITERAL, (text) =>
    /^\/[/*]\s*(unordered )?output:/i.test(text) ? "\0" : " ",
  );
  return [...code.matchAll(DECLARATION)].flatMap(({ 1: name = "", 2: parameters = "", index }) => {
    if (name === "TestMain" && !/\bT\s*,?\s*$/.test(parameters)) return [];
    if (name.startsWith("Example") && !bodyAt(code, index).includes("\0")) return [];
    return [name];
  });
}

function bodyAt(code: string, start: number): string {
  let depth = 0;
  for (let at = start; at < code.length; at += 1) {
    if (code[at] === "{") depth += 1;
    else if (code[at] === "}" && (depth -= 1) === 0) return code.slice(start, at);
  }
  return code.slice(start);
}
