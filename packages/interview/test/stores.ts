import { type Change, CODE_PREFIXES, type Edge, type Item, type Spec } from "@brunchkit/intent-graph";
import type { Task } from "@brunchkit/intent-graph/internal";
import { onTestFinished } from "vitest";
import { openSpecStore, type SpecStore } from "../src/index.js";

export const SIGNED = { author: "Ada", cause: "a test" };

/** A store that is closed when the test ends. It is in memory unless it has a root, under which it then is. */
export function opened(root?: string): SpecStore {
  const store = openSpecStore(root, { BRUNCH_HOME: root });
  onTestFinished(store.close);
  return store;
}

const KINDS = new Map(Object.entries(CODE_PREFIXES).map(([kind, prefix]) => [prefix, kind as Item["kind"]]));

/** A spec from codes and edges such as "AC1 verifies R1". Each item says "<code> as it was". */
export function specOf(lines: readonly string[], tasks: readonly Partial<Task>[] = [], details = {}): Spec {
  const words = lines.map((line) => line.split(" "));
  const codes = new Set(words.flatMap(([from, , to]) => (to ? [from!, to] : [from!])));
  return {
    format: "brunch",
    title: "Notes",
    items: [...codes].map((code) => ({
      code,
      kind: KINDS.get(code.replace(/\d+/, ""))!,
      content: `${code} as it was`,
      source: { file: "spec.md", line: 1 },
      ...(details as Record<string, Partial<Item>>)[code],
    })),
    edges: words.flatMap(([from, relation, to]) => (to ? ({ from, relation, to } as Edge) : [])),
    tasks: tasks.map((task, n) => ({ id: `${n}`, title: "Do", depends_on: [], done: true, requirements: [], ...task })),
    skipped: [],
    inferred: [],
  };
}

/** A stored spec, with short ways to change and read it. */
export function stored(spec: Spec, store = opened()) {
  const specId = store.addSpec(spec, SIGNED);
  const read = () => store.readSpec(specId);
  const changeset = (...changes: Change[]) => ({ specId, baseRevision: read().revision, changes, ...SIGNED });
  const apply = (...changes: Change[]) => store.applyChangeset(changeset(...changes));
  const needs = () => store.openNeeds(specId).map(({ code, causedBy }) => `${code} by ${causedBy}`);
  return { store, specId, read, changeset, apply, needs };
}

export const edit = (code: string, content = `${code} reworded`): Change => ({ op: "edit", code, content });
export const remove = (code: string): Change => ({ op: "remove", code });
export const link = (line: string, op: "link" | "unlink" = "link"): Change => {
  const [from, relation, to] = line.split(" ");
  return { op, from, relation, to } as Change;
};

/** The error that a call throws. */
export function thrownBy(call: () => unknown): unknown {
  try {
    call();
  } catch (error) {
    return error;
  }
  throw new Error("Nothing was thrown.");
}
