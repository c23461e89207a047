import { grouped } from "@brunchkit/documents/internal/grouped";
import { foldName } from "../rules/rule.js";

/** Ids, and the ways in which each may be miswritten without doubt as to which is meant. */
export interface Names {
  readonly ids: ReadonlySet<string>;
  /** Whether an item has no usable id, so that any reference might be to it. */
  readonly incomplete: boolean;
  /** The id itself if it exists; else each that differs from it only in case, Unicode form or separators. */
  matches(reference: string): readonly string[];
}

export function namesOf(items: readonly { readonly id: string }[]): Names {
  const ids = new Set(items.map(({ id }) => id));
  const incomplete = ids.delete("");
  // Folding is the dear part, and a sound plan never needs it.
  let spellings: Map<string, string[]> | undefined;
  return {
    ids,
    incomplete,
    matches(reference) {
      if (ids.has(reference)) return [reference];
      spellings ??= bySpelling(ids);
      return reference === "" ? [] : (spellings.get(loosely(reference)) ?? []);
    },
  };
}

/** The one id that a reference stands for, or else the reference as it is. */
export function resolve(reference: string, names: Names): string {
  const [match, rival] = names.matches(reference);
  return match !== undefined && rival === undefined ? match : reference;
}

/** Separators are made alike but not dropped, which keeps `1-11` apart from `11-1`. */
const loosely = (name: string): string => foldName(name.trim()).replace(/[\s_]/g, "-");

const bySpelling = (ids: Iterable<string>): Map<string, string[]> => grouped([...ids].map((id) => [loosely(id), id]));
