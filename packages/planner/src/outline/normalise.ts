import type { Spec } from "@brunchkit/intent-graph";
import type { Outline } from "./outline.js";

/** A name as an id that is safe in a ref, and in a file name on every stack. */
export const slugOf = (name: string): string =>
  name
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, "-")
    .slice(0, 60)
    .replace(/^-|-$/g, "");

const RESERVED = ["plan", "run"];

/** Gives each unit a safe id, and each reference to the spec its code, however the author spelt them. */
export function normalise(outline: Outline, { items }: Spec): Outline {
  const taken = new Set(RESERVED);
  const renamer = (units: readonly { id: string }[], kind: string): ((id: string) => string) => {
    const ids = new Map<string, string>();
    // Two units with the very same id stay so, since only their author can say which a reference means.
    for (const name of new Set(units.map(({ id }) => id))) {
      const slug = slugOf(name) || kind;
      let id = taken.has(slug) && slug !== kind ? `${slug}-${kind}` : slug;
      for (let number = 2; taken.has(id); number += 1) id = `${slug}-${number}`;
      taken.add(id);
      ids.set(name, id);
    }
    return (name) => ids.get(name) ?? (slugOf(name) || name);
  };
  const sliceId = renamer(outline.slices, "slice");
  const epicId = renamer(outline.epics, "epic");
  const codes = new Map([
    ...items.toReversed().flatMap(({ code, source }) => (source.id ? [[source.id.toUpperCase(), code] as const] : [])),
    ...items.map(({ code }) => [code.toUpperCase(), code] as const),
  ]);
  const codeOf = (name: string): string => codes.get(name.trim().toUpperCase()) ?? name;
  return {
    ...outline,
    non_buildable: outline.non_buildable.map(codeOf),
    epics: outline.epics.map((epic) => ({ ...epic, id: epicId(epic.id), depends_on: epic.depends_on.map(epicId) })),
    slices: outline.slices.map((slice) => ({
      ...slice,
      id: sliceId(slice.id),
      epic_id: slice.epic_id && epicId(slice.epic_id),
      depends_on: slice.depends_on.map(sliceId),
      derived_from: slice.derived_from.map(codeOf),
    })),
  };
}
