import type { Spec } from "../spec.js";
import type { Diff } from "./change.js";
import { edgeKey } from "./overlay.js";

/** A spec as a diff leaves it. New items go last. */
export function withDiff(spec: Spec, { items, linked, unlinked }: Diff): Spec {
  const byCode = new Map(spec.items.map((item) => [item.code, item]));
  for (const { code, after } of items) void (after ? byCode.set(code, after) : byCode.delete(code));
  const gone = new Set(unlinked.map(edgeKey));
  return {
    ...spec,
    items: [...byCode.values()],
    edges: [...spec.edges.filter((edge) => !gone.has(edgeKey(edge))), ...linked],
  };
}
