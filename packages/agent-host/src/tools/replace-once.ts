import * as Either from "effect/Either";
import { Refusal } from "../work-folder.js";

/** Replaces the only occurrence of `old`. CRLF and LF match each other, and new lines end as the line they join does. */
export function replaceOnce(text: string, old: string, replacement: string): Either.Either<string, Refusal> {
  const haystack = withLineFeeds(text);
  const needle = withLineFeeds(old);
  const found = haystack.indexOf(needle);
  if (found < 0) {
    return Either.left(new Refusal({ message: "`old` is not in the file. Read it again and copy the text exactly." }));
  }
  if (haystack.includes(needle, found + 1)) {
    return Either.left(new Refusal({ message: "`old` occurs more than once. Include more of the lines around it." }));
  }
  const start = advance(text, 0, found);
  const end = advance(text, start, needle.length);
  const nextBreak = text.indexOf("\n", start);
  const lineEnd = text[(nextBreak < 0 ? text.lastIndexOf("\n") : nextBreak) - 1] === "\r" ? "\r\n" : "\n";
  return Either.right(text.slice(0, start) + withLineFeeds(replacement).replaceAll("\n", lineEnd) + text.slice(end));
}

const withLineFeeds = (text: string): string => text.replaceAll("\r\n", "\n");

/** The index that is `count` characters after `from`, where CRLF counts as one. */
function advance(text: string, from: number, count: number): number {
  let index = from;
  for (let left = count; left > 0; left--) index += text.startsWith("\r\n", index) ? 2 : 1;
  return index;
}
