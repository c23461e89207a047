import type { Edge, Item } from "../spec.js";

/** Whether two items or edges say the same, whatever the order of their keys. A flag that is false is as good as absent. */
export const same = (a: Item | Edge | undefined, b: Item | Edge | undefined): boolean =>
  JSON.stringify(a, canonical) === JSON.stringify(b, canonical);

function canonical(_key: string, value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value === false ? undefined : value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}
