import { fieldsOf, itemsOf, type Tree } from "@brunchkit/documents/internal";

/**
 * Puts each request's `json` into a plan's value as it was written. Elsewhere in a plan a key that is left empty counts
 * as absent, but in a body `null` is a value like any other.
 */
export function restoreJsonBodies(value: unknown, tree: Tree): void {
  for (const [index, epic] of itemsOf(fieldsOf(value).epics).entries()) {
    for (const [position, step] of itemsOf(fieldsOf(fieldsOf(epic).probe).steps).entries()) {
      const request = fieldsOf(fieldsOf(step).request);
      const written = ["epics", index, "probe", "steps", position, "request", "json"].reduce(childOf, tree);
      if (written && "json" in request) Object.assign(request, { json: jsonOf(written) });
    }
  }
}

function childOf(tree: Tree | undefined, step: string | number): Tree | undefined {
  if (tree?.kind === "list") return tree.items[Number(step)];
  return tree?.kind === "mapping" ? tree.entries.get(String(step))?.value : undefined;
}

function jsonOf(tree: Tree): unknown {
  if (tree.kind === "list") return tree.items.map(jsonOf);
  if (tree.kind === "mapping")
    return Object.fromEntries([...tree.entries].map(([key, { value }]) => [key, jsonOf(value)]));
  return tree.kind === "scalar" ? tree.value : null;
}
