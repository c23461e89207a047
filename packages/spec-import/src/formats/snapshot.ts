import { quote } from "@brunchkit/documents/internal";
import { checkEdges, CODE_PREFIXES } from "@brunchkit/intent-graph";
import type { ItemKind, Relation } from "@brunchkit/intent-graph/internal";
import { add, type Draft, emptyDraft, type Entry } from "../draft.js";
import { type DataFile, keywordOf, textOf, type Value, wordsOf } from "../files/data-file.js";
import { error, warning } from "../finding.js";

/** Each kind's list is under its plural. */
const LISTS = new Map(
  (Object.keys(CODE_PREFIXES) as ItemKind[]).map((kind) => [kind === "criterion" ? "criteria" : `${kind}s`, kind]),
);

export const isSnapshot = (root: Value): boolean => root.fields?.get("requirements")?.items !== undefined;

/** Reads a snapshot: lists of `{ id, content }`, and edges between their ids. */
export function readSnapshot({ root, at }: DataFile): Draft {
  const draft = emptyDraft();
  const byId = new Map<string, Entry>();
  const skip = (value: Value, text: string, reason: string): void => {
    const { file, line } = at(value.offset);
    draft.skipped.push({ file, line, text, reason });
  };
  for (const [key, list] of root.fields ?? []) {
    const kind = LISTS.get(key);
    if (key === "title" && list.text) draft.title = list.text;
    else if (!list.items || (!kind && key !== "edges")) skip(list, `${key}: ${wordsOf(list)}`, "not a list of items");
    if (!kind) continue;
    for (const value of list.items ?? []) {
      const location = at(value.offset);
      const id = textOf(value, "id");
      const content = textOf(value, "content");
      if (!id || !content) {
        const message = `This ${kind} has no ${id ? "content" : "id"}.`;
        draft.findings.push(error("invalid-item", message, 'Give every item an "id" and a "content".', location));
      } else if (byId.has(id)) {
        const message = `The id ${quote(id)} is also used on line ${byId.get(id)?.line}.`;
        draft.findings.push(
          error("duplicate-id", message, "Give each item its own id, since edges name them by it.", location),
        );
      } else byId.set(id, add(draft, { kind, content, file: location.file, line: location.line, id }));
      for (const [name, field] of value.fields ?? []) {
        if (!/^(?:id|content|kindOrdinal)$/.test(name))
          skip(field, `${name}: ${wordsOf(field)}`, "a field that is not read");
      }
    }
  }

  const values = root.fields?.get("edges")?.items ?? [];
  const edges = values.map((value) => ({
    from: textOf(value, "fromItemId"),
    to: textOf(value, "toItemId"),
    relation: keywordOf(value, "relation") as Relation,
  }));
  const items = [...byId].map(([code, { kind }]) => ({ code, kind }));
  const problems = new Map(checkEdges(items, edges).map((problem) => [problem.index, problem]));
  for (const [index, edge] of edges.entries()) {
    const from = byId.get(edge.from);
    const to = byId.get(edge.to);
    const problem = problems.get(index);
    const value = values[index] ?? root;
    if (problem) {
      draft.findings.push(warning(problem.code, `${problem.message} It was left out.`, problem.hint, at(value.offset)));
      skip(value, `${edge.from} ${edge.relation} ${edge.to}`, "an edge that the intent graph cannot hold");
    } else if (from && to) draft.links.push({ from, to, relation: edge.relation });
  }
  return draft;
}
