import type { DocumentPath, Finding } from "../finding.js";
import { checkShape } from "../schema/check-shape.js";
import { STRICT } from "./dialect.js";
import { readSource } from "./source.js";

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
  const source = readSource(input, { ...STRICT, bytes: options.maxBytes ?? STRICT.bytes });
  if (!source.tree) return { ok: false, findings: source.findings };
  const shape = checkShape(source.tree, schema);
  const findings = source.withPositions([...source.findings, ...shape.findings]);
  return findings.length > 0 ? { ok: false, findings } : { ok: true, value: shape.value, locate: source.locate };
}
