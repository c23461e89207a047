import { fieldsOf, itemsOf } from "@brunchkit/documents";
import type { Batch } from "./change.js";

/** A value with a batch of changes made. The original is left alone, and shares with the result what did not change. */
export function changeValue(value: unknown, batch: Batch | undefined): unknown {
  if (batch?.own?.op === "set") return batch.own.value;
  if (batch?.own?.op === "wrap") return [value];
  if (!batch || batch.children.size === 0) return value;
  return Array.isArray(value) ? changeList(itemsOf(value), batch) : changeMapping(value, batch);
}

function changeList(items: readonly unknown[], { children }: Batch): unknown[] {
  const changed: unknown[] = [];
  for (let index = 0; index <= items.length; index++) {
    const child = children.get(index);
    for (const inserted of child?.inserted ?? []) changed.push(inserted);
    if (index < items.length && child?.own?.op !== "remove") changed.push(changeValue(items[index], child));
  }
  return changed;
}

function changeMapping(value: unknown, { children }: Batch): unknown {
  const fields = new Map(Object.entries(fieldsOf(value)));
  for (const key of children.keys()) if (!fields.has(String(key))) fields.set(String(key), undefined);
  return Object.fromEntries(
    [...fields].flatMap(([key, each]): [string, unknown][] => {
      const child = children.get(key);
      if (child?.own?.op === "remove") return [];
      return [[child?.own?.op === "rename" ? child.own.key : key, changeValue(each, child)]];
    }),
  );
}
