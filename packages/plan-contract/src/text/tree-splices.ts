import { flowValue, indented, scalarText, type Tree, valueLines } from "@brunchkit/documents";
import type { Batch } from "../change/change.js";
import { changeValue } from "../change/change-value.js";
import { blockSplices } from "./block-splices.js";
import { cutKeeping, flowSplices } from "./flow-splices.js";
import { columnOf, indentOf, lineEnd, skipGap } from "./lines.js";
import { bracketed, keyText, type Manner, quotingOf } from "./manner.js";
import { memberChanges } from "./member-changes.js";
import { commentsIn, isFlow, type Member, membersOf } from "./members.js";
import { insertAt, type Splice } from "./splice.js";

/** The splices that make a batch of changes in a collection. Inner ones come first, as they do at a shared line end. */
export function* treeSplices(manner: Manner, tree: Tree, batch: Batch): Generator<Splice> {
  if (tree.kind !== "list" && tree.kind !== "mapping") return;
  const inFlow = isFlow(manner.text, tree);
  const members = membersOf(manner.text, tree);
  for (const member of members) {
    const child = batch.children.get(member.step);
    if (child) yield* memberSplices(manner, member, child, inFlow);
  }
  const changes = memberChanges(tree, members, batch);
  if (changes.added.length + changes.removed.size === 0) return;
  yield* inFlow ? flowSplices(manner, tree, changes) : blockSplices(manner, changes);
}

function* memberSplices(manner: Manner, member: Member, batch: Batch, inFlow: boolean): Generator<Splice> {
  const { text } = manner;
  const { key, value } = member;
  const { own, children } = batch;
  const isEmptyList = value.kind === "list" && value.items.length === 0;
  if (own?.op === "set") yield replacement(manner, member, own.value, inFlow);
  else if (own?.op === "wrap") yield* wrapping(text, member);
  else if (own?.op === "rename" && key) {
    const quoting = quotingOf(manner, { kind: "scalar", offset: key[0], value: null });
    yield { from: key[0], to: key[1], text: keyText(manner, own.key, quoting) };
  } else if (own || children.size === 0) return;
  // An empty list has no layout to follow.
  else if (isEmptyList) yield replacement(manner, member, changeValue([], batch), inFlow);
  else {
    // With no items left, only brackets can say that this is still a list.
    if (key && isEmptied(value, batch) && !isFlow(text, value)) yield insertAt(skipGap(text, key[1]) + 1, " []");
    yield* treeSplices(manner, value, batch);
  }
}

const isEmptied = (tree: Tree, { children }: Batch): boolean =>
  tree.kind === "list" &&
  tree.items.every((_, index) => children.get(index)?.own?.op === "remove") &&
  [...children.values()].every(({ inserted }) => inserted.length === 0);

/** Puts a new value in place of a member's own, in the same quotes, and keeps the comments that were in it. */
function replacement(manner: Manner, member: Member, value: unknown, inFlow: boolean): Splice {
  const { text, unfolded } = manner;
  const { key, start, end } = member;
  const { offset } = member.value;
  const quoting = quotingOf(manner, member.value);
  const isEmpty = member.value.kind === "scalar" && member.value.value === null && !member.value.source;
  if (inFlow) {
    const written = bracketed(manner, value, quoting, manner.jsonIndent ? indentOf(text, start) : undefined);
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
