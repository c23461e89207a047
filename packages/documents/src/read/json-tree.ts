import { type JSONVisitor, type ParseOptions, printParseErrorCode, visit } from "jsonc-parser";
import { type Finding, refusal } from "../finding.js";
import type { PositionAt } from "../position.js";
import { quote } from "../quote.js";
import { type Dialect, duplicateKey, tooDeep, tooMany, unsafeInteger } from "./dialect.js";
import type { Entry, Parsed, Tree } from "./tree.js";

/** A list or a mapping whose closing bracket is still to come. */
type Open =
  | { readonly kind: "list"; readonly offset: number; readonly items: Tree[] }
  | { readonly kind: "mapping"; readonly offset: number; readonly entries: Map<string, Entry>; key?: Key };

interface Key {
  readonly name: string;
  readonly keyOffset: number;
  readonly keyEnd: number;
}

/** Stops the parser from inside a callback. It never leaves this file. */
class Stop {
  constructor(readonly finding: Finding) {}
}

/** Reads JSON up to its first fault. `JSON.parse` would lose duplicate keys, positions and the last digit of `1.10`. */
export function jsonTree(text: string, at: PositionAt, dialect: Dialect, options: ParseOptions): Parsed {
  const open: Open[] = [];
  let root: Tree | undefined;
  let values = 0;

  function stop(offset: number, finding: Finding): never {
    throw new Stop({ ...finding, ...at(offset) });
  }

  function add(value: Tree): void {
    if (++values > dialect.values) stop(value.offset, tooMany(dialect.values, "values"));
    const parent = open.at(-1);
    if (!parent) root = value;
    else if (parent.kind === "list") parent.items.push(value);
    else if (parent.key) {
      const { name, keyOffset, keyEnd } = parent.key;
      parent.entries.set(name, { keyOffset, keyEnd, value });
    }
  }

  function begin(collection: Open): void {
    if (open.push(collection) > dialect.depth) stop(collection.offset, tooDeep(dialect));
  }

  function close(bracket: number): void {
    const last = open.pop();
    const end = bracket + 1;
    if (last?.kind === "list") add({ kind: "list", offset: last.offset, end, items: last.items });
    else if (last) add({ kind: "mapping", offset: last.offset, end, entries: last.entries });
  }

  const visitor: JSONVisitor = {
    onArrayBegin: (offset) => begin({ kind: "list", offset, items: [] }),
    onObjectBegin: (offset) => begin({ kind: "mapping", offset, entries: new Map() }),
    onArrayEnd: close,
    onObjectEnd: close,
    onObjectProperty(name, keyOffset, length) {
      const parent = open.at(-1);
      if (parent?.kind !== "mapping") return;
      const first = parent.entries.get(name);
      if (first) stop(keyOffset, duplicateKey(name, at(first.keyOffset).line));
      parent.key = { name, keyOffset, keyEnd: keyOffset + length };
    },
    onLiteralValue(value: string | number | boolean | null, offset, length) {
      const end = offset + length;
      if (typeof value === "string") return add({ kind: "scalar", offset, end, value });
      const source = text.slice(offset, end);
      const unsafe = unsafeInteger(value, source, dialect);
      if (unsafe) stop(offset, unsafe);
      add({ kind: "scalar", offset, end, value, source });
    },
    onError(code, offset, length) {
      const fault = printParseErrorCode(code).replace(/\B[A-Z]/g, " $&");
      const found = length > 0 ? ` at ${quote(text.slice(offset, offset + length))}` : "";
      const hint = "Check the quotes, commas and brackets here and just above.";
      stop(offset, refusal("syntax-error", `This is not valid JSON: ${fault.toLowerCase()}${found}.`, hint));
    },
  };
  try {
    visit(text, visitor, options);
    return { tree: root, findings: [] };
  } catch (thrown) {
    if (thrown instanceof Stop) return { findings: [thrown.finding] };
    throw thrown;
  }
}
