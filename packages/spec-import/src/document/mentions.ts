import { grouped } from "@brunchkit/documents/internal/grouped";
import { countLinks, type Draft, type Entry } from "../draft.js";
import type { Scope } from "./scope.js";
import { ID, keyOf, RANGE } from "./source-ids.js";

/** The entries that have ids, for looking up what a text cites. */
export interface IdIndex {
  readonly get: (id: string) => readonly Entry[];
  /** The entries of one kind from the first id to the second, in source order. */
  readonly between: (first: string, last: string) => readonly Entry[];
}

export function indexIds(draft: Draft): IdIndex {
  const named = draft.entries.filter(({ id, excludes }) => id !== undefined && !excludes);
  const indexes = grouped(named.map(({ id = "" }, index) => [keyOf(id), index]));
  const get = (id: string): Entry[] => {
    const found = indexes.get(keyOf(id)) ?? [];
    countLinks(draft, found.length);
    return found.flatMap((index) => named[index] ?? []);
  };
  const between = (first: string, last: string): Entry[] => {
    const [from, to] = [first, last].map((id) =>
      indexes.get(keyOf(id))?.findLast((at) => named[at]?.kind !== "context"),
    );
    if (from === undefined || to === undefined || to < from) return [...get(first), ...get(last)];
    countLinks(draft, to - from);
    return named.slice(from, to + 1).filter(({ kind }) => kind === named[from]?.kind);
  };
  return { get, between };
}

const MENTION = new RegExp(
  String.raw`(?<![A-Za-z0-9-])(?:(${ID})(?:${RANGE}(${ID}|\d{2,4}\b))?|[Uu]ser [Ss]tory (\d{1,4}))`,
  "g",
);

/** The entries whose ids a text names, alone or in a range. */
export function mentionedIn(text: string, ids: IdIndex): Entry[] {
  return [...text.matchAll(MENTION)].flatMap(([, first, last, story]) => {
    if (first === undefined) return ids.get(`US${story}`);
    if (last !== undefined) return ids.between(first, /^\d/.test(last) ? first.replace(/\d+\D?$/, last) : last);
    // "FR-001-005" is one id if there is such an id, and otherwise a range.
    const [, prefix = "", from, to] = /^(\D+)(\d+)-(\d+)$/.exec(first) ?? [];
    const found = ids.get(first);
    return found.length > 0 || !to ? found : ids.between(prefix + from, prefix + to);
  });
}

/** Links a criterion to the requirements that it names, and a requirement and a story where either names the other. */
export function linkMentions({ draft, statements }: Scope): void {
  const ids = indexIds(draft);
  const isStory = (entry: Entry): boolean => statements.get(entry)?.claim === "story";
  for (const entry of draft.entries) {
    if (entry.kind !== "criterion" && entry.kind !== "requirement" && !isStory(entry)) continue;
    const text = [...(statements.get(entry)?.titles ?? []), entry.content].join("\n");
    for (const named of mentionedIn(text, ids)) {
      const isRequirement = named.kind === "requirement";
      if (entry.kind === "criterion" ? isRequirement || isStory(named) : !isStory(entry) && isStory(named)) {
        draft.links.push({ from: entry, to: named });
      } else if (isStory(entry) && isRequirement && !isStory(named)) draft.links.push({ from: named, to: entry });
    }
  }
}
