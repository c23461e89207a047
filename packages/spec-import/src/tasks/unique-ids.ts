import type { Draft } from "../draft.js";
import { type Place, quote, warning } from "../finding.js";

/** Hands out task ids: the one written or, where that is taken, the same with `#2`, `#3`. */
export function uniqueIds(draft: Draft): (written: string, place: Place) => string {
  const uses = new Map<string, number>();
  return (written, place) => {
    let [id, count] = [written, uses.get(written) ?? 0];
    while (uses.has(id)) id = `${written}#${++count}`;
    uses.set(id, 1).set(written, Math.max(count, 1));
    if (id !== written) {
      const message = `The task id ${quote(written)} is used more than once. This one is now ${quote(id)}.`;
      draft.findings.push(warning("duplicate-task-id", message, "Give each task its own id.", place));
    }
    return id;
  };
}
