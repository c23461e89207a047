import type { DocumentPath, Finding } from "../finding.js";

/** A document before any schema is applied, whether it came from YAML, JSON or memory. */
export type Tree = Scalar | List | Mapping | Refused;

/** Where a value stands in the text. */
interface Positioned {
  readonly offset: number;
  /** Just past the value, or past the space and comments after it. Absent for a value that has no text. */
  readonly end?: number;
}

export interface Scalar extends Positioned {
  readonly kind: "scalar";
  readonly value: string | number | boolean | null;
  /** How a value that is not text was typed, which keeps `1.10` apart from `1.1`. */
  readonly source?: string;
}

export interface List extends Positioned {
  readonly kind: "list";
  readonly items: readonly Tree[];
}

export interface Mapping extends Positioned {
  readonly kind: "mapping";
  readonly entries: ReadonlyMap<string, Entry>;
}

export interface Entry {
  readonly keyOffset: number;
  readonly keyEnd?: number;
  readonly value: Tree;
}

/** Stands for a value that already has a finding, so that nothing more is said about it. */
interface Refused extends Positioned {
  readonly kind: "refused";
}

/** What a reader made of its input. With no tree, the faults were too grave to read on. */
export interface Parsed {
  readonly tree?: Tree;
  readonly findings: readonly Finding[];
}

/** A tree as JSON, with each scalar as YAML reads it when no schema says otherwise. */
export function plainValue(tree: Tree): unknown {
  if (tree.kind === "list") return tree.items.map(plainValue);
  if (tree.kind !== "mapping") return tree.kind === "scalar" ? tree.value : null;
  return Object.fromEntries([...tree.entries].map(([key, { value }]) => [key, plainValue(value)]));
}

/**
 * Where to look for `path`: at a scalar itself, at the key of anything else, and at the nearest ancestor of what is
 * absent.
 */
export function offsetOf(root: Tree, path: DocumentPath, preferKey = false): number {
  let node = root;
  let offset = root.offset;
  for (const step of path) {
    const entry = child(node, step);
    if (!entry) break;
    node = entry.value;
    offset = !preferKey && node.kind === "scalar" && node.value !== null ? node.offset : entry.keyOffset;
  }
  return offset;
}

function child(node: Tree, step: string | number): Entry | undefined {
  if (node.kind === "mapping") return node.entries.get(String(step));
  const item = node.kind === "list" && typeof step === "number" ? node.items[step] : undefined;
  return item && { keyOffset: item.offset, value: item };
}
