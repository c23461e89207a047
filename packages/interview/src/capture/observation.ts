import type { Change } from "@brunchkit/intent-graph";
import { quoteFinder } from "@brunchkit/spec-import/internal";
import * as S from "effect/Schema";
import { NonBlank } from "../asking.js";
import { type ChatView, tryChanges } from "../chats/chat-view.js";
import { wordsAt } from "../chats/turn.js";
import { Basis, Details, Ends, Kind } from "../ledger/change-schema.js";

const Evidence = { turn: S.Number, quote: NonBlank, support: S.Literal("strong", "weak") };

/** What the observer saw in some turns. */
export const Observation = S.Struct({
  items: S.Array(
    S.Struct({ ref: NonBlank, kind: Kind, content: NonBlank, corrects: S.optional(NonBlank), ...Details, ...Evidence }),
  ),
  relations: S.Array(S.Struct({ ...Ends, basis: Basis, ...Evidence })),
});
export type Observation = typeof Observation.Type;

/** What an observation comes to. */
export interface Reading {
  readonly changes: readonly Change[];
  /** For each item, its turn, and its code if it has one already or else its ref. */
  readonly taken: readonly { readonly turn: number; readonly name: string }[];
  readonly abstained: readonly { readonly turn: number; readonly content: string }[];
}

const plain = (text: string): string =>
  text
    .normalize()
    .toLowerCase()
    .replace(/\s+/g, " ")
    .replace(/[\s.]+$/, "")
    .trim();

/** Weak support becomes no change, and nor does an item that the spec has already. */
export function readingOf({ chat, spec }: ChatView, { items, relations }: Observation): Reading {
  const live = spec.items.filter(({ change, shelved }) => change !== "removed" && !shelved);
  const known = new Map(live.map(({ kind, content, code }) => [`${kind} ${plain(content)}`, code]));
  const names = new Map<string, string>();
  const changes: Change[] = [];
  const strong = items.filter(({ support }) => support === "strong").sort((a, b) => a.turn - b.turn);
  for (const { ref, kind, content, corrects, turn, quote, checkability, polarity } of strong) {
    const key = `${kind} ${plain(content)}`;
    const details = { content, quote, checkability, polarity, source: { file: chat.chatId, line: turn } };
    if (corrects !== undefined) {
      changes.push({ op: "edit", code: corrects, ...details });
      for (const [words, name] of known) if (name === corrects) known.delete(words);
    } else if (!known.has(key)) changes.push({ op: "add", ref, kind, ...details });
    names.set(ref, corrects ?? known.get(key) ?? ref);
    known.set(key, names.get(ref) as string);
  }
  const weak = items.filter(({ support }) => support === "weak");
  for (const { support, turn: _, ...edge } of relations) {
    const from = names.get(edge.from) ?? edge.from;
    const to = names.get(edge.to) ?? edge.to;
    if (support === "strong" && from !== to && !weak.some(({ ref }) => ref === from || ref === to))
      changes.push({ op: "link", ...edge, from, to });
  }
  return {
    changes,
    taken: strong.map(({ turn, ref }) => ({ turn, name: names.get(ref) as string })),
    abstained: weak.map(({ turn, content }) => ({ turn, content })),
  };
}

/** Why an observation of these turns cannot be taken. */
export function observationFaults(view: ChatView, numbers: readonly number[], observation: Observation): string[] {
  const { chat, graph } = view;
  const { items, relations } = observation;
  const finders = new Map(numbers.map((number) => [number, quoteFinder(wordsAt(chat.turns, number))]));
  const unsupported = [...items, ...relations].flatMap(({ turn, quote, support }) => {
    const find = finders.get(turn);
    if (!find) return `Turn ${turn} is not one of the person's turns to read, which are ${numbers.join(", ")}.`;
    return support === "weak" || find(quote).length > 0
      ? []
      : `The person did not say ${JSON.stringify(quote)} in turn ${turn}. Copy their words exactly, or leave it out.`;
  });
  const saidIn = (code: string): number => {
    const source = graph.item(code)?.source;
    return source?.file === chat.chatId ? source.line : 0;
  };
  const malformed = items.flatMap(({ ref, kind, corrects, checkability, support, turn }, index) => [
    // A turn that was missed is read after those that followed it.
    ...(corrects !== undefined && saidIn(corrects) > turn
      ? [`${corrects} comes from turn ${saidIn(corrects)}, so the earlier turn ${turn} cannot correct it.`]
      : []),
    ...(items.findIndex((each) => each.ref === ref) < index ? [`The ref "${ref}" is used twice.`] : []),
    ...(corrects !== undefined && graph.item(corrects)?.kind !== kind
      ? [`${ref} corrects ${corrects}, which is no ${kind} of the spec.`]
      : []),
    ...(support === "strong" && !checkability && (kind === "criterion" || kind === "invariant")
      ? [`${ref} does not say its checkability.`]
      : []),
  ]);
  const faults = [...unsupported, ...malformed];
  return faults.length > 0
    ? faults
    : tryChanges(view, readingOf(view, observation).changes).faults.map((fault) => fault.replace(/^Change \d+: /, ""));
}
