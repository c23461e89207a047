import { quote } from "@brunchkit/documents";
import type { Draft } from "../draft.js";
import { type Location, warning } from "../finding.js";

/** Hands out task ids: the one written or, where that is taken, the same with `#2`, `#3`. */
export function uniqueIds(draft: Draft): (written: string, location: Location) => string {
  const uses = new Map<string, number>();
  return (written, location) => {
    let id = written;
    let count = uses.get(written) ?? 0;
    while (uses.has(id)) id = `${written}#${++count}`;
    uses.set(id, 1).set(written, Math.max(count, 1));
    if (id !== written) {
      const message = `The task id ${quote(written)} is used more than once. This one is now ${quote(id)}.`;
      draft.findings.push(warning("duplicate-task-id", message, "Give each task its own id.", location));
    }
    return id;
  };
}
