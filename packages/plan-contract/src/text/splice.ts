/** New text for a stretch of a file. Offsets count in its tidy text, and the new text has LF line ends. */
export interface Splice {
  readonly from: number;
  readonly to: number;
  readonly text: string;
}

export const insertAt = (at: number, text: string): Splice => ({ from: at, to: at, text });

/**
 * Makes the splices in a file's own text, so that its byte-order mark and every line end that they do not touch stay as
 * they are. Insertions at one offset keep the order in which they are given.
 */
export function spliceInto(original: string, splices: readonly Splice[]): string {
  const newline = /\r\n?|\n/.exec(original)?.[0] ?? "\n";
  let offset = 0;
  let at = /^\uFEFF*/.exec(original)?.[0].length ?? 0;
  const advance = (to: number): number => {
    for (; offset < to; offset++) at += original[at] === "\r" && original[at + 1] === "\n" ? 2 : 1;
    return at;
  };

  const parts: string[] = [];
  let copied = 0;
  for (const { from, to, text } of splices.toSorted((a, b) => a.from - b.from || a.to - b.to)) {
    parts.push(original.slice(copied, advance(from)), text.replaceAll("\n", newline));
    copied = advance(to);
  }
  return parts.join("") + original.slice(copied);
}
