import type { DocumentPath, Finding } from "../finding.js";
import type { Entry, Tree } from "./tree.js";

export interface Position {
  readonly line: number;
  readonly column: number;
}

export type PositionAt = (offset: number) => Position;

/** Turns offsets into lines and columns. Lines are indexed on first use, which a clean document never reaches. */
export function positionsIn(text: string): PositionAt {
  let starts: number[] | undefined;
  return (offset) => {
    starts ??= lineStarts(text);
    let [low, high] = [0, starts.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low + 1, column: offset - (starts[low] ?? 0) + 1 };
  };
}

function lineStarts(text: string): number[] {
  const starts = [0];
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) starts.push(at + 1);
  return starts;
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

const ABOUT_A_KEY = new Set(["unknown-key", "invalid-key"]);

/** Gives every finding its line and column, and puts them in reading order. */
export function placeFindings(findings: readonly Finding[], root: Tree, at: PositionAt): Finding[] {
  return findings
    .map((finding) =>
      finding.line === undefined
        ? { ...finding, ...at(offsetOf(root, finding.path ?? [], ABOUT_A_KEY.has(finding.code))) }
        : finding,
    )
    .sort(inReadingOrder);
}

export const inReadingOrder = (a: Finding, b: Finding): number =>
  (a.line ?? 0) - (b.line ?? 0) || (a.column ?? 0) - (b.column ?? 0);
