import { type DocumentPath, type Finding, inReadingOrder, refusal } from "../finding.js";
import { type Position, positionAfter, type PositionAt, positionsIn } from "../position.js";
import { withCommas, printable } from "../quote.js";
import { decodeText, normaliseText, utf8Length } from "../text.js";
import { type Dialect, STRICT, tooLarge } from "./dialect.js";
import { jsonTree } from "./json-tree.js";
import { strayText } from "./stray-text.js";
import { offsetOf, type Parsed, type Tree } from "./tree.js";
import { yamlTree } from "./yaml-tree.js";

/** A parsed file, before any schema is applied. With no tree, its faults were too grave to read on. */
export type Source =
  | { readonly tree?: undefined; readonly findings: readonly Finding[] }
  | {
      readonly tree: Tree;
      readonly findings: readonly Finding[];
      readonly positionAt: PositionAt;
      /** Where a value was written or, if it is absent, where its nearest ancestor was. */
      readonly locate: (path: DocumentPath) => Position;
      /** Gives each finding the line and column of its path, and puts them in reading order. */
      readonly withPositions: (findings: readonly Finding[]) => Finding[];
    };

const MEBIBYTE = 1024 * 1024;
const CONTROL = /[^\P{Cc}\t\n\x7f-\x9f]/u;

/** Decodes and parses a file of YAML or JSON. */
export function readSource(input: string | Uint8Array, dialect: Dialect = STRICT): Source {
  const { bytes } = dialect;
  if (isLarger(input, bytes)) {
    const limit = bytes % MEBIBYTE === 0 ? `${bytes / MEBIBYTE} MiB` : `${withCommas(bytes)} bytes`;
    return { findings: [{ ...tooLarge(`The file is larger than the limit of ${limit}.`), line: 1, column: 1 }] };
  }
  const decoded = typeof input === "string" ? input : decodeText(input);
  if (typeof decoded !== "string") return { findings: [decoded] };
  const text = normaliseText(decoded);
  const control = controlCharacter(text);
  return control ? { findings: [control] } : parseYaml(text, dialect);
}

/** Parses text with LF line ends as YAML, which includes JSON. An empty file is an empty mapping. */
export function parseYaml(text: string, dialect: Dialect = STRICT): Source {
  const at = positionsIn(text);
  // Faultless JSON means the same to both parsers, and that of JSON is many times faster on a generated file.
  const json = jsonTree(text, at, dialect, { disallowComments: true });
  return sourceOf(json.tree ? json : yamlTree(text, at, dialect), at);
}

/** Parses text with LF line ends as JSON, allowing the comments and trailing commas of a file edited by hand. */
export function parseJsonWithComments(text: string, dialect: Dialect = STRICT): Source {
  const at = positionsIn(text);
  const json = jsonTree(text, at, dialect, { allowTrailingComma: true });
  const stray = json.tree ? undefined : strayText(text, at, new Set());
  return stray ? { findings: [stray] } : sourceOf(json, at);
}

const ABOUT_A_KEY = new Set(["unknown-key", "invalid-key"]);

function sourceOf({ tree: root, findings }: Parsed, at: PositionAt): Source {
  if (!root) return { findings };
  const empty = root.kind === "scalar" && root.value === null && !root.source;
  const tree: Tree = empty ? { kind: "mapping", offset: 0, entries: new Map() } : root;
  const withPosition = (finding: Finding): Finding =>
    finding.line === undefined
      ? { ...finding, ...at(offsetOf(tree, finding.path ?? [], ABOUT_A_KEY.has(finding.code))) }
      : finding;
  return {
    tree,
    findings,
    positionAt: at,
    locate: (path) => at(offsetOf(tree, path)),
    withPositions: (all) => all.map(withPosition).sort(inReadingOrder),
  };
}

function isLarger(input: string | Uint8Array, maxBytes: number): boolean {
  if (input.length > maxBytes) return true;
  // One UTF-16 code unit is at most three bytes of UTF-8.
  return typeof input === "string" && input.length * 3 > maxBytes && utf8Length(input) > maxBytes;
}

function controlCharacter(text: string): Finding | undefined {
  const control = CONTROL.exec(text);
  if (!control) return undefined;
  const message = `The file holds the control character ${printable(control[0])}.`;
  const hint =
    control[0] === "\0"
      ? "This is binary data, UTF-32, or UTF-16 with no byte-order mark. Save the file as UTF-8."
      : "Delete it, or write it as an escape inside double quotes.";
  return { ...refusal("invalid-encoding", message, hint), ...positionAfter(text.slice(0, control.index)) };
}
