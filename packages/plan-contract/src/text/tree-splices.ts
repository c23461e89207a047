import { flowValue, indented, scalarText, type Tree, valueLines } from "@brunchkit/documents/internal";
import { type PatchTree, patchValue } from "../patch.js";
import { blockSplices } from "./block-splices.js";
import { bracketed, type FileStyle, keyText, quotingOf } from "./file-style.js";
import { cutKeeping, flowSplices } from "./flow-splices.js";
import { columnOf, indentOf, lineEnd, skipGap } from "./lines.js";
import { memberDelta } from "./member-delta.js";
import { commentsIn, isFlow, type Member, membersOf } from "./members.js";
import { insertAt, type Splice } from "./splice.js";

/** The splices that apply patches to a collection. Inner ones come first, as they do at a shared line end. */
export function* treeSplices(style: FileStyle, tree: Tree, patches: PatchTree): Generator<Splice> {
  if (tree.kind !== "list" && tree.kind !== "mapping") return;
  const inFlow = isFlow(style.text, tree);
  const members = membersOf(style.text, tree);
  for (const member of members) {
    const child = patches.children.get(member.step);
    if (child) yield* memberSplices(style, member, child, inFlow);
  }
  const delta = memberDelta(tree, members, patches);
  if (delta.added.length + delta.removed.size === 0) return;
  yield* inFlow ? flowSplices(style, tree, delta) : blockSplices(style, delta);
}

function* memberSplices(style: FileStyle, member: Member, patches: PatchTree, inFlow: boolean): Generator<Splice> {
  const { text } = style;
  const { key, value } = member;
  const { own, children } = patches;
  const isEmptyList = value.kind === "list" && value.items.length === 0;
  if (own?.op === "set") yield replacement(style, member, own.value, inFlow);
  else if (own?.op === "wrap") yield* wrapping(text, member);
  else if (own?.op === "rename" && key) {
    const quoting = quotingOf(style, { kind: "scalar", offset: key[0], value: null });
    yield { from: key[0], to: key[1], text: keyText(style, own.key, quoting) };
  } else if (own || children.size === 0) return;
  // An empty list has no layout to follow.
  else if (isEmptyList) yield replacement(style, member, patchValue([], patches), inFlow);
  else {
    // With no items left, only brackets can say that this is still a list.
    if (key && isEmptied(value, patches) && !isFlow(text, value)) yield insertAt(skipGap(text, key[1]) + 1, " []");
    yield* treeSplices(style, value, patches);
  }
}

const isEmptied = (tree: Tree, { children }: PatchTree): boolean =>
  tree.kind === "list" &&
  tree.items.every((_, index) => children.get(index)?.own?.op === "remove") &&
  [...children.values()].every(({ inserted }) => inserted.length === 0);

/** Puts a new value in place of a member's own, in the same quotes, and keeps the comments that were in it. */
function replacement(style: FileStyle, member: Member, value: unknown, inFlow: boolean): Splice {
  const { text, unfolded } = style;
  const { key, start, end } = member;
  const { offset } = member.value;
  const quoting = quotingOf(style, member.value);
  const isEmpty = member.value.kind === "scalar" && member.value.value === null && !member.value.source;
  if (inFlow) {
    const written = bracketed(style, value, quoting, style.jsonIndent ? indentOf(text, start) : undefined);
    if (key && isEmpty) return { from: key[1], to: end, text: `: ${written}` };
    return cutKeeping(text, [offset, end], commentsIn(text, [offset, end], [member]), written);
  }

  const column = columnOf(text, start);
  const [first = "", ...rest] = key
    ? valueLines(value, key[1] - key[0] + 1, { column, quoting, unfolded })
    : [` ${typeof value === "string" ? scalarText(value, false, quoting) : flowValue(value)}`];
  const indicator = key ? skipGap(text, key[1]) + 1 : start + 1;
  if (rest.length === 0 && !isEmpty && !text.slice(indicator, end).includes("\n")) {
    return { from: offset, to: end, text: first.trimStart() };
  }
  const to = lineEnd(text, end);
  const head = [first, ...commentsIn(text, [indicator, to], [member])].join(" ");
  return { from: indicator, to, text: [head, ...indented(rest, " ".repeat(column))].join("\n") };
}

function* wrapping(text: string, { value, end }: Member): Generator<Splice> {
  if (isFlow(text, value)) {
    yield* [insertAt(value.offset, "["), insertAt(end, "]")];
    return;
  }
  yield insertAt(value.offset, "- ");
  for (let at = lineEnd(text, value.offset); at < end; at = lineEnd(text, at + 1)) {
    if (text[at + 1] !== "\n") yield insertAt(at + 1, "  ");
  }
}
