import type { List, Mapping, Tree } from "@brunchkit/documents/internal";
import { lineEnd, skipBack, skipGap } from "./lines.js";

/** An item of a list or an entry of a mapping, as it stands in the text. */
export interface Member {
  readonly step: string | number;
  readonly value: Tree;
  /** From its dash or key to the last character of its value. */
  readonly start: number;
  readonly end: number;
  /** Absent for an item. */
  readonly key?: Span;
}

export type Span = readonly [from: number, to: number];

/** Whether a collection is written in brackets or braces. */
export const isFlow = (text: string, { offset }: Tree): boolean => text[offset] === "[" || text[offset] === "{";

export function membersOf(text: string, tree: List | Mapping): Member[] {
  const parts =
    tree.kind === "list"
      ? tree.items.map((value, step) => ({ step, value, key: undefined }))
      : [...tree.entries].map(([step, { value, keyOffset, keyEnd = keyOffset }]) => ({
          step,
          value,
          key: [keyOffset, keyEnd] as const,
        }));
  const flow = isFlow(text, tree);
  let previous = tree.offset;
  return parts.map(({ step, value, key }) => {
    const start = flow ? (key?.[0] ?? value.offset) : skipGap(text, previous);
    previous = Math.max(endOf(text, value), key?.[1] ?? 0);
    return { step, value, key, start, end: previous };
  });
}

/** Just past a value's last character; for one that was left empty, just past its colon or dash. */
export function endOf(text: string, tree: Tree): number {
  const { offset, end = offset } = tree;
  // The empty lines that end such a block are part of its text.
  if (tree.kind === "scalar" && /^[|>]\d?\+/.test(text.slice(offset, offset + 3))) return end - 1;
  if (tree.kind === "scalar" || tree.kind === "refused" || isFlow(text, tree)) return skipBack(text, end);
  const last = tree.kind === "list" ? tree.items.at(-1) : [...tree.entries.values()].at(-1)?.value;
  return last ? endOf(text, last) : end;
}

/**
 * The comments in a stretch that holds these members and no others, less those inside a member that is passed over.
 * A `#` inside a key or a value starts none.
 */
export function commentsIn(
  text: string,
  [from, to]: Span,
  members: readonly Member[],
  isPassedOver: (member: Member) => boolean = () => false,
): string[] {
  const spans = members.flatMap((member): Span[] =>
    isPassedOver(member) ? [[member.start, member.end]] : textsOf(text, member),
  );
  const comments: string[] = [];
  let at = from;
  for (const [start, end] of [...spans, [to, to] as const]) {
    if (end <= at) continue;
    for (const [comment] of text.slice(at, start).matchAll(/#[^\n]*/g)) comments.push(comment);
    at = end;
  }
  return comments;
}

function textsOf(text: string, { key, value, end }: Member): Span[] {
  const own = key ? [key] : [];
  if (value.kind === "list" || value.kind === "mapping") {
    return [...own, ...membersOf(text, value).flatMap((member) => textsOf(text, member))];
  }
  // A block's first line is its header, which may carry a comment.
  const start = /[|>]/.test(text.charAt(value.offset)) ? lineEnd(text, value.offset) : value.offset;
  return start < end ? [...own, [start, end]] : own;
}
