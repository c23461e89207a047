import { type DocumentPath, fieldsOf, isFields, itemsOf, pathName, quote } from "@brunchkit/documents/internal";
import type { Plan, SpecItem } from "../plan.js";
import { journeysOf } from "../rules/journeys.js";
import { SPEC_LISTS } from "../rules/tracing.js";
import { type Names, namesOf, resolve } from "./names.js";
import { drop, type Fix, replace } from "./repair.js";

/** Spells each reference in a list as its id is spelt, and drops those that repeat or that `discard` objects to. */
export function* referenceListFixes(
  references: readonly string[],
  list: DocumentPath,
  names: Names,
  discard?: (id: string, path: DocumentPath) => Fix | undefined,
): Generator<Fix> {
  const seen = new Set<string>();
  for (const [position, written] of references.entries()) {
    if (written === "") continue;
    const path = [...list, position];
    const id = resolve(written, names);
    const fix = discard?.(id, path) ?? (seen.has(id) ? repeated(written, path) : respelt(written, id, path));
    if (fix) yield fix;
    seen.add(id);
  }
}

export const repeated = (entry: string, path: DocumentPath): Fix =>
  drop("repeated-entry", path, `Removed ${quote(entry)} from ${pathName(path.slice(0, -1))}, which already lists it.`);

function respelt(written: string, id: string, path: DocumentPath): Fix | undefined {
  if (written === id) return undefined;
  return replace("misspelt-reference", path, id, `Changed ${pathName(path)} from ${quote(written)} to ${quote(id)}.`);
}

/** A reference to no item of the spec is kept: without it, nothing would show what the slice was meant to build. */
export function* specReferenceFixes(plan: Plan): Generator<Fix> {
  const { spec, epics, slices } = plan;
  const requirements = namesOf(spec?.requirements ?? []);
  const criteria = namesOf(spec?.criteria ?? []);
  const items = namesOf(specItems(spec));
  for (const [index, { verifies }] of (spec?.criteria ?? []).entries()) {
    yield* referenceListFixes(verifies, ["spec", "criteria", index, "verifies"], requirements);
  }
  for (const [index, { examples }] of epics.entries()) {
    for (const [position, { criterion = "" }] of examples.entries()) {
      const fix = respelt(criterion, resolve(criterion, criteria), ["epics", index, "examples", position, "criterion"]);
      if (fix) yield fix;
    }
  }
  for (const { step, path } of journeysOf(plan).flat()) {
    if (typeof step.criterion !== "string") continue;
    const fix = respelt(step.criterion, resolve(step.criterion, criteria), [...path, "criterion"]);
    if (fix) yield fix;
  }
  for (const [index, { derived_from }] of slices.entries()) {
    yield* referenceListFixes(derived_from, ["slices", index, "derived_from"], items);
  }
}

export const specItems = (spec: Plan["spec"]): SpecItem[] =>
  SPEC_LISTS.flatMap((list): readonly SpecItem[] => spec?.[list] ?? []);

/** Gives a slice the epic that it all but names, or the only one that there is. */
export function* epicFixes({ epics, slices }: Plan, value: unknown): Generator<Fix> {
  const names = namesOf(epics);
  const [only] = names.ids.size === 1 && !names.incomplete ? names.ids : [];
  const written = itemsOf(fieldsOf(value).slices);
  for (const [index, { epic_id }] of slices.entries()) {
    const slice = written[index];
    if (names.ids.has(epic_id) || !isFields(slice) || typeof slice.epic_id === "object") continue;
    const path = ["slices", index, "epic_id"];
    const fix = respelt(epic_id, resolve(epic_id, names), path);
    if (fix) yield fix;
    else if (only !== undefined) {
      const before = epic_id === "" ? "" : `, in place of ${quote(epic_id)}`;
      const message = `Set ${pathName(path)} to ${quote(only)}, the plan's only epic${before}.`;
      yield replace("slice-missing-epic", path, only, message);
    }
  }
}
