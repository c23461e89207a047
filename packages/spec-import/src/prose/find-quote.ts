import { binarySearch } from "@brunchkit/documents/internal";
import { gap } from "../markdown/paragraph-pieces.js";

/** The first and last lines of a passage. */
export interface Span {
  readonly line: number;
  readonly end: number;
}

const MAX_OCCURRENCES = 20;

/** Finds the first few places where a text holds a quote. Only blank space and the wrapping of lines may differ. */
export function quoteFinder(text: string): (quote: string) => Span[] {
  const { joined, starts } = unwrapped(text);
  const lineAt = (offset: number): number => binarySearch(starts, (start) => start <= offset);
  return (quote) => {
    const wanted = unwrapped(quote).joined;
    const spans: Span[] = [];
    for (
      let at = joined.indexOf(wanted);
      at >= 0 && spans.length < MAX_OCCURRENCES;
      at = joined.indexOf(wanted, at + 1)
    ) {
      spans.push({ line: lineAt(at), end: lineAt(at + wanted.length - 1) });
    }
    return spans;
  };
}

/** A text on one line, and where in it each of its lines starts. */
export function unwrapped(text: string): { joined: string; starts: number[] } {
  const starts: number[] = [];
  let joined = "";
  let previous = "";
  // Two ways to encode one accented letter look the same, and a model cannot tell which it was shown.
  for (const line of text.normalize().split("\n")) {
    starts.push(joined.length);
    for (const word of line.match(/\S+/g) ?? []) {
      joined += previous === "" ? word : gap(previous, word) + word;
      previous = word;
    }
  }
  return { joined, starts };
}
