import type { Tree } from "@brunchkit/documents/internal";
import { bracketed, type FileStyle, keyText, quotingOf } from "./file-style.js";
import { indentOf, lineEnd, skip, skipGap } from "./lines.js";
import type { Addition, MemberDelta } from "./member-delta.js";
import { commentsIn, endOf, type Member, type Span } from "./members.js";
import { insertAt, type Splice } from "./splice.js";

/** Adds and removes the members of a collection in brackets or braces, each with one comma. */
export function flowSplices(style: FileStyle, tree: Tree, { members, removed, added }: MemberDelta): Splice[] {
  const { text } = style;
  const [first] = members;
  const indent = first && indentIfAlone(text, members.at(-1) ?? first, members.at(-2)?.end ?? tree.offset);
  const space = style.jsonIndent === "" ? "" : " ";
  const gap = indent === undefined ? space : `\n${indent}`;
  const written = ({ key, value }: Addition): string =>
    key === undefined
      ? bracketed(style, value, quotingOf(style, tree), indent)
      : `${keyText(style, key)}:${space}${bracketed(style, value, undefined, indent)}`;
  const cut = (span: Span, gone: readonly Member[], replacement = ""): Splice => {
    const comments = commentsIn(text, span, gone, (member) => removed.get(member)?.withComments === true);
    return cutKeeping(text, span, comments, replacement);
  };

  const lastKept = members.findLastIndex((member) => !removed.has(member));
  if (!first || lastKept < 0) {
    const inside = added.map(written).join(`,${gap}`);
    const last = members.at(-1);
    if (first && last && inside !== "") return [cut([first.start, last.end], members, inside)];
    return [cut([tree.offset + 1, endOf(text, tree) - 1], members, inside)];
  }

  const insertions = added.flatMap((addition): Splice[] => {
    const { after } = addition;
    if (!after) return [insertAt(first.start, `${written(addition)},${gap}`)];
    const comment = skip(text, after.end, /[ \t]*,?[ \t]*/y);
    const isNoted = text[comment] === "#" && text[skipGap(text, comment)] !== ",";
    if (indent === undefined || !isNoted || removed.size > 0 || added.length > 1) {
      return [insertAt(after.end, `,${gap}${written(addition)}`)];
    }
    // The new member goes on the next line, so that the comment stays beside the one that it speaks of.
    const comma = text[skipGap(text, after.end)] === ",";
    const line = insertAt(lineEnd(text, comment), `${gap}${written(addition)}${comma ? "," : ""}`);
    return comma ? [line] : [insertAt(after.end, ","), line];
  });
  const removals = members.flatMap((member, index) => {
    if (!removed.has(member)) return [];
    const span: Span =
      index < lastKept ? [member.start, members[index + 1]?.start ?? 0] : [members[index - 1]?.end ?? 0, member.end];
    return [cut(span, [member])];
  });
  return [...insertions, ...removals];
}

/** The indentation of a member that has a line to itself. */
const indentIfAlone = (text: string, { start }: Member, previousEnd: number): string | undefined =>
  text.slice(previousEnd, start).includes("\n") ? indentOf(text, start) : undefined;

/** Replaces a stretch inside brackets. Each of its comments still ends a line, so that it swallows nothing. */
export function cutKeeping(text: string, [from, to]: Span, comments: readonly string[], replacement: string): Splice {
  if (comments.length === 0) return { from, to, text: replacement };
  const indent = indentOf(text, to);
  const lead = /\s/.test(text.charAt(from - 1)) ? "" : " ";
  // A closing bracket may stand further out than a member may.
  const inset = replacement === "" ? "" : " ";
  return { from, to, text: `${lead}${comments.map((each) => `${each}\n${indent}`).join("")}${inset}${replacement}` };
}
