import { type DocumentPath, fieldsOf, itemsOf } from "@brunchkit/documents/internal";

/**
 * One step of a rewrite, which can be made to a value or to a file's text. Patches are applied together, so every path
 * speaks of the document as it was before any of them.
 */
export type Patch =
  | { readonly op: "set"; readonly path: DocumentPath; readonly value: unknown }
  /** The path ends in the index of the item that is to follow, or in the list's length. */
  | { readonly op: "insert"; readonly path: DocumentPath; readonly value: unknown }
  | { readonly op: "remove"; readonly path: DocumentPath; readonly withComments?: boolean }
  | { readonly op: "rename"; readonly path: DocumentPath; readonly key: string }
  /** Makes a mapping the only item of a list. */
  | { readonly op: "wrap"; readonly path: DocumentPath };

/** Patches arranged like the document, so that one walk applies them all. */
export interface PatchTree {
  own?: Exclude<Patch, { op: "insert" }>;
  /** What goes in front of the item at this index. */
  readonly inserted: unknown[];
  readonly children: Map<string | number, PatchTree>;
}

export function patchTreeOf(patches: readonly Patch[]): PatchTree {
  const root: PatchTree = { inserted: [], children: new Map() };
  for (const patch of patches) {
    let node = root;
    for (const step of patch.path) {
      const child: PatchTree = node.children.get(step) ?? { inserted: [], children: new Map() };
      node.children.set(step, child);
      node = child;
    }
    if (patch.op === "insert") node.inserted.push(patch.value);
    else node.own = patch;
  }
  return root;
}

/** A value with patches applied. The original is left alone, and shares with the result what did not change. */
export function patchValue(value: unknown, patches: PatchTree | undefined): unknown {
  if (patches?.own?.op === "set") return patches.own.value;
  if (patches?.own?.op === "wrap") return [value];
  if (!patches || patches.children.size === 0) return value;
  return Array.isArray(value) ? patchList(itemsOf(value), patches) : patchMapping(value, patches);
}

function patchList(items: readonly unknown[], { children }: PatchTree): unknown[] {
  const changed: unknown[] = [];
  for (let index = 0; index <= items.length; index++) {
    const child = children.get(index);
    for (const inserted of child?.inserted ?? []) changed.push(inserted);
    if (index < items.length && child?.own?.op !== "remove") changed.push(patchValue(items[index], child));
  }
  return changed;
}

function patchMapping(value: unknown, { children }: PatchTree): unknown {
  const fields = new Map(Object.entries(fieldsOf(value)));
  for (const key of children.keys()) if (!fields.has(String(key))) fields.set(String(key), undefined);
  return Object.fromEntries(
    [...fields].flatMap(([key, each]): [string, unknown][] => {
      const child = children.get(key);
      if (child?.own?.op === "remove") return [];
      return [[child?.own?.op === "rename" ? child.own.key : key, patchValue(each, child)]];
    }),
  );
}
