import type { DocumentPath } from "@brunchkit/documents";

/**
 * One step of a rewrite, which can be made to a value or to a file's text. Changes come in batches, and every path in a
 * batch speaks of the document as it was before any of them.
 */
export type Change =
  | { readonly op: "set"; readonly path: DocumentPath; readonly value: unknown }
  /** The path ends in the index of the item that is to follow, or in the list's length. */
  | { readonly op: "insert"; readonly path: DocumentPath; readonly value: unknown }
  | { readonly op: "remove"; readonly path: DocumentPath; readonly withComments?: boolean }
  | { readonly op: "rename"; readonly path: DocumentPath; readonly key: string }
  /** Makes a mapping the only item of a list. */
  | { readonly op: "wrap"; readonly path: DocumentPath };

/** A batch, arranged like the document, so that one walk makes all of it. */
export interface Batch {
  own?: Exclude<Change, { op: "insert" }>;
  /** What goes in front of the item at this place. */
  readonly inserted: unknown[];
  readonly children: Map<string | number, Batch>;
}

export function batchOf(changes: readonly Change[]): Batch {
  const root: Batch = { inserted: [], children: new Map() };
  for (const change of changes) {
    let batch = root;
    for (const step of change.path) {
      const child: Batch = batch.children.get(step) ?? { inserted: [], children: new Map() };
      batch.children.set(step, child);
      batch = child;
    }
    if (change.op === "insert") batch.inserted.push(change.value);
    else batch.own = change;
  }
  return root;
}
