import { entryLines, indented, itemLines } from "@brunchkit/documents/internal";
import { type FileStyle, quotingOf } from "./file-style.js";
import { columnOf, lineEnd, lineStart, opensLine, skip, skipBack } from "./lines.js";
import type { Addition, MemberDelta } from "./member-delta.js";
import { commentsIn, isFlow, type Member } from "./members.js";
import { insertAt, type Splice } from "./splice.js";

const BLANK_LINES = /(?:[ \t]*\n)*/y;

/** Adds and removes the members of a collection that is laid out by indentation, in whole lines. */
export function blockSplices(style: FileStyle, { members, removed, added }: MemberDelta): Splice[] {
  const { text } = style;
  const [first, second] = members;
  if (!first) return [];
  const column = columnOf(text, first.start);
  const margin = " ".repeat(column);
  const spaced = !first.key && second && /\n[ \t]*\n/.test(text.slice(first.end, second.start));
  const lastKept = members.findLast((member) => !removed.has(member));

  const insertions = added.map((addition): Splice => {
    const lines = `${indented(linesOf(style, addition, addition.after ?? first, column), margin).join("\n")}\n`;
    const gap = spaced ? "\n" : "";
    if (addition.after) return insertAt(lineEnd(text, addition.after.end) + 1, gap + lines);
    return insertAt(lineStart(text, first.start), lines + (lastKept ? gap : ""));
  });
  const removals = [...removed].map(([member, { withComments }]): Splice => {
    const end = lineEnd(text, member.end);
    const comments = withComments ? [] : commentsIn(text, [member.start, end], [member]);
    // The first key of an item shares its line with the dash, which stays.
    if (!opensLine(text, member.start)) {
      return { from: skipBack(text, member.start), to: end, text: comments.map((each) => ` ${each}`).join("") };
    }
    const lines = {
      from: lineStart(text, member.start),
      to: end + 1,
      text: comments.map((each) => `${margin}${each}\n`).join(""),
    };
    if (!spaced || comments.length > 0) return lines;
    return withBlankLines(text, lines, lastKept !== undefined && lastKept.start > member.start);
  });
  return [...insertions, ...removals];
}

/** The lines of a new member, written like its neighbour. */
function linesOf(style: FileStyle, { key, value }: Addition, neighbour: Member, column: number): string[] {
  const layout = { column, unfolded: style.unfolded };
  if (key !== undefined) return entryLines(key, value, layout);
  return itemLines(
    value,
    { ...layout, quoting: quotingOf(style, neighbour.value) },
    isFlow(style.text, neighbour.value),
  );
}

/** Widens a removal to the blank lines that set its member apart: those after it or, for the last, those before. */
function withBlankLines(text: string, lines: Splice, isFollowed: boolean): Splice {
  const previous = skipBack(text, lines.from);
  const above = text.slice(lineStart(text, previous), previous).trimStart();
  // A comment above would otherwise seem to speak of the next member.
  if (above.startsWith("#")) return lines;
  return isFollowed
    ? { ...lines, to: skip(text, lines.to, BLANK_LINES) }
    : { ...lines, from: lineEnd(text, previous) + 1 };
}
