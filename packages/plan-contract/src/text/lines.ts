/** Where the line that holds an offset starts. */
export const lineStart = (text: string, at: number): number => (at === 0 ? 0 : text.lastIndexOf("\n", at - 1) + 1);

/** Where that line's line feed is. A text that is being rewritten always ends in one. */
export const lineEnd = (text: string, at: number): number => text.indexOf("\n", at);

export const columnOf = (text: string, at: number): number => at - lineStart(text, at);

/** The space that opens the line that holds an offset. */
export function indentOf(text: string, at: number): string {
  const start = lineStart(text, at);
  return text.slice(start, skip(text, start, /[ \t]*/y));
}

/** Whether only indentation comes before an offset on its line. */
export const opensLine = (text: string, at: number): boolean => indentOf(text, at).length === columnOf(text, at);

/** The offset past what a sticky pattern matches there. */
export function skip(text: string, at: number, pattern: RegExp): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : at;
}

/** The offset before the spaces and line feeds that lead up to this one. */
export function skipBack(text: string, at: number): number {
  let start = at;
  while (start > 0 && " \t\n".includes(text.charAt(start - 1))) start--;
  return start;
}

/** The offset of the next character that is neither space nor part of a comment. */
export function skipGap(text: string, at: number): number {
  let next = skip(text, at, /[ \t\n]*/y);
  while (text[next] === "#") next = skip(text, lineEnd(text, next), /[ \t\n]*/y);
  return next;
}
