import type { DocumentPath, Finding } from "../finding.js";
import { PLAN_LIMITS } from "../limits.js";
import { checkShape } from "../shape/check-shape.js";
import { decode } from "./decode.js";
import { jsonTree } from "./json-tree.js";
import { offsetOf, placeFindings, type Position, positionsIn } from "./positions.js";
import type { Tree } from "./tree.js";
import { yamlTree } from "./yaml-tree.js";

/** A value that fits its schema, with a way to find its parts in the text; or everything that is wrong with it. */
export type DocumentResult =
  | {
      readonly ok: true;
      readonly value: unknown;
      /** Where a value was written or, if it is absent, where its nearest ancestor was. */
      readonly locate: (path: DocumentPath) => { line: number; column: number };
    }
  | { readonly ok: false; readonly findings: readonly Finding[] };

/**
 * Reads YAML or JSON as strictly as a plan, against any draft-07 JSON Schema. An empty file is an empty mapping, a key
 * left empty is absent, and where the schema wants a string an unquoted number or boolean is its source text.
 */
export function readDocument(
  input: string | Uint8Array,
  schema: object,
  options: { readonly maxBytes?: number } = {},
): DocumentResult {
  const source = readSource(input, options.maxBytes ?? PLAN_LIMITS.bytes);
  if (!source.tree) return { ok: false, findings: source.findings };
  const shape = checkShape(source.tree, schema);
  const findings = source.place([...source.findings, ...shape.findings]);
  return findings.length > 0 ? { ok: false, findings } : { ok: true, value: shape.value, locate: source.locate };
}

type Source =
  | { readonly tree?: undefined; readonly findings: readonly Finding[] }
  | {
      readonly tree: Tree;
      readonly findings: readonly Finding[];
      readonly locate: (path: DocumentPath) => Position;
      readonly place: (findings: readonly Finding[]) => Finding[];
    };

/** Everything that can be done with a file before its schema is known. */
export function readSource(input: string | Uint8Array, maxBytes: number): Source {
  const text = decode(input, maxBytes);
  if (typeof text !== "string") return { findings: [text] };
  const at = positionsIn(text);
  const json = jsonTree(text);
  const { tree: root, findings } = json ? { tree: json, findings: [] } : yamlTree(text, at);
  if (!root) return { findings };
  const empty = root.kind === "scalar" && root.value === null && !root.source;
  const tree: Tree = empty ? { kind: "mapping", offset: 0, entries: new Map() } : root;
  return { tree, findings, locate: (path) => at(offsetOf(tree, path)), place: (all) => placeFindings(all, tree, at) };
}
