const START = /\/\/.*|\/\*|\b[bc]?r(#*)"|"(?:\\[^]|[^"\\])*"|'(?:\\.[^'\n]*|[^'\\\n])'/gu;

/** Rust source with its comments and literals blanked out, so that what is left is code and every offset holds. */
export function rustCodeOf(source: string): string {
  const start = new RegExp(START);
  let code = "";
  for (let match = start.exec(source); match; match = start.exec(source)) {
    const [token, hashes] = match;
    if (token === "/*") start.lastIndex = endOfComment(source, start.lastIndex);
    else if (hashes !== undefined) {
      const close = source.indexOf(`"${hashes}`, start.lastIndex);
      start.lastIndex = close < 0 ? source.length : close + 1 + hashes.length;
    }
    code += source.slice(code.length, match.index) + " ".repeat(start.lastIndex - match.index);
  }
  return code + source.slice(code.length);
}

/** Rust's block comments nest. */
function endOfComment(source: string, from: number): number {
  const marks = /\/\*|\*\//g;
  marks.lastIndex = from;
  for (let depth = 1; depth > 0;) {
    const mark = marks.exec(source);
    if (!mark) return source.length;
    depth += mark[0] === "/*" ? 1 : -1;
  }
  return marks.lastIndex;
}

/** The offset just past the first of `ends` that is outside every bracket opened since `from`. */
export function endAt(code: string, from: number, ends: string): number {
  let depth = 0;
  for (let at = from; at < code.length; at += 1) {
    const char = code.charAt(at);
    if ("([{".includes(char)) depth += 1;
    else if (")]}".includes(char)) depth -= 1;
    if (depth < 0) return at;
    if (depth === 0 && ends.includes(char)) return at + 1;
  }
  return code.length;
}
