import type { Spec, Task } from "../spec.js";
import type { Diff } from "./change.js";
import { edgeKey } from "./overlay.js";

/** A spec as a diff leaves it. New items go last, and no task cites an item that is gone. */
export function withDiff(spec: Spec, { items, linked, unlinked }: Diff): Spec {
  const byCode = new Map(spec.items.map((item) => [item.code, item]));
  for (const { code, after } of items) {
    if (after) byCode.set(code, after);
    else byCode.delete(code);
  }
  const gone = new Set(unlinked.map(edgeKey));
  const stands = (code: string): boolean => byCode.has(code);
  const citing = ({ criteria, ...task }: Task): Task => ({
    ...task,
    requirements: task.requirements.filter(stands),
    ...(criteria?.some(stands) && { criteria: criteria.filter(stands) }),
  });
  return {
    ...spec,
    items: [...byCode.values()],
    edges: [...spec.edges.filter((edge) => !gone.has(edgeKey(edge))), ...linked],
    tasks: spec.tasks.map(citing),
  };
}
