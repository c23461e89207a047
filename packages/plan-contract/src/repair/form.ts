import {
  type DocumentPath,
  type Expectation,
  type Mapping,
  pathName,
  quote,
  type Scalar,
  type Tree,
} from "@brunchkit/documents/internal";
import { type Fix, replace } from "./repair.js";

const BOOLEANS = new Map([
  ["true", true],
  ["yes", true],
  ["false", false],
  ["no", false],
]);

/** What people write in place of a list that they do not have. It is not the name of a file. */
const NO_ITEM = /^(?:none|nil|no|n\/a|tbd|todo|-+|\?+|\[\])$/i;

/** Keys and values that the schema refuses as written, and that can be read in only one way. */
export function* formFixes(tree: Tree, expected: Expectation, path: DocumentPath): Generator<Fix> {
  if (expected.types.size === 0) return;
  if (tree.kind === "scalar") {
    const fix = scalarFix(tree, expected, path);
    if (fix) yield fix;
  } else if (tree.kind === "list" && expected.types.has("array")) {
    for (const [index, item] of tree.items.entries()) yield* formFixes(item, expected.atIndex(index), [...path, index]);
  } else if (tree.kind === "mapping" && expected.types.has("object")) {
    yield* mappingFixes(tree, expected, path);
  } else if (tree.kind === "mapping" && isLoneItem(tree, expected)) {
    yield { code: "wrong-type", message: listed(path), patch: { op: "wrap", path } };
  }
}

/** `dependsOn`, `Depends-On` and `depends_on` are one word. */
const letters = (word: string): string => word.toLowerCase().replace(/[\s_-]/g, "");

const listed = (path: DocumentPath): string => `Made ${pathName(path)} a list of its one item.`;

function* mappingFixes({ entries }: Mapping, expected: Expectation, path: DocumentPath): Generator<Fix> {
  for (const [key, { value }] of entries) {
    if (expected.keys.has(key)) yield* formFixes(value, expected.atKey(key), [...path, key]);
  }
  const strays = [...entries.keys()].filter((key) => expected.refuses(key));
  if (strays.length === 0) return;
  for (const known of expected.keys) {
    const [stray, rival] = strays.filter((key) => letters(key) === letters(known));
    // With two spellings of a key there are two values, and the author must choose.
    if (stray === undefined || rival !== undefined || entries.has(known)) continue;
    const message = `Renamed the key ${quote(stray)} in ${pathName(path)} to ${quote(known)}.`;
    yield { code: "misspelt-key", message, patch: { op: "rename", path: [...path, stray], key: known } };
  }
}

function scalarFix({ value, source }: Scalar, expected: Expectation, path: DocumentPath): Fix | undefined {
  if (value === null) return undefined;
  if (expected.types.has("array")) {
    const text = source ?? String(value);
    // A space or a comma may part two items, and a command may need a shell.
    const isOneWord = typeof value !== "boolean" && text !== "" && !/[\s,]/.test(text) && !NO_ITEM.test(text);
    const fits = isOneWord && !expected.isTuple && expected.atIndex(0).types.has("string");
    return fits ? replace("wrong-type", path, [text], listed(path)) : undefined;
  }
  if (typeof value !== "string") return undefined;
  const typed = typedValue(value, expected);
  const meant = typed ?? expected.choices.find((choice) => letters(String(choice)) === letters(value));
  if (meant === undefined || meant === value) return undefined;
  const message = `Changed ${pathName(path)} from ${quote(value)} to ${JSON.stringify(meant)}.`;
  return replace(typed === undefined ? "misspelt-value" : "wrong-type", path, meant, message);
}

function typedValue(text: string, { types }: Expectation): boolean | number | undefined {
  if (types.has("boolean")) return BOOLEANS.get(text.toLowerCase());
  return types.has("integer") && /^\d{1,9}$/.test(text) ? Number(text) : undefined;
}

/** A mapping that has an item's keys is that item, and not, say, a table of items by their ids. */
function isLoneItem({ entries }: Mapping, expected: Expectation): boolean {
  if (!expected.types.has("array")) return false;
  const { required } = expected.atIndex(0);
  const written = new Set([...entries.keys()].map(letters));
  return required.length > 0 && required.every((key) => written.has(letters(String(key))));
}
