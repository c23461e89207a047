import {
  type Fields as JsonObject,
  fieldsOf as objectOf,
  isFields as isObject,
  itemsOf as listOf,
} from "@brunchkit/documents/internal/fields";
import { orNothing } from "@brunchkit/documents/internal/or-nothing";
import { withoutByteOrderMark } from "@brunchkit/documents/internal/text";
import { parse as readToml } from "smol-toml";
import { parse as readYaml } from "yaml";

export { isObject, type JsonObject, listOf, objectOf };

/** Parses a JSON object, with or without the byte-order mark that a listing keeps. Anything else is undefined. */
export function parseObject(text: string): JsonObject | undefined {
  const value = orNothing((): unknown => JSON.parse(withoutByteOrderMark(text)));
  return isObject(value) ? value : undefined;
}

/** Parses TOML, with or without a byte-order mark. Text that does not parse is undefined. */
export const parseToml = (text: string): JsonObject | undefined => orNothing(() => readToml(text));

/** Parses one YAML document. One that is malformed is undefined. */
export const parseYaml = (text: string, { uniqueKeys = true } = {}): unknown =>
  orNothing((): unknown => readYaml(text, { logLevel: "error", merge: true, uniqueKeys }));

/** The value if it is a string, else "". */
export const textOf = (value: unknown): string => (typeof value === "string" ? value : "");

/** The entries of an object whose values are strings. */
export const stringsOf = (value: unknown): ReadonlyMap<string, string> =>
  new Map(
    Object.entries(objectOf(value)).flatMap(([key, each]) => (typeof each === "string" ? [[key, each] as const] : [])),
  );

/** JSON with its keys sorted by code unit, so that equal values have equal text. */
export const canonical = (value: unknown): string =>
  JSON.stringify(value, (_, each: unknown) =>
    isObject(each) ? Object.fromEntries(Object.entries(each).sort(([a], [b]) => (a < b ? -1 : 1))) : each,
  );

/** The strings of a setting that is one string or a list of them. */
export const textsOf = (value: unknown): string[] => stringsIn([value].flat());

/** The value at a dotted path, such as "tool.uv". */
export const at = (table: unknown, path: string): unknown =>
  path.split(".").reduce((value, key) => objectOf(value)[key], table);

/** The entries of the table at a dotted path. */
export const entriesAt = (table: unknown, path: string): [string, unknown][] =>
  Object.entries(objectOf(at(table, path)));

/** The strings of a list. */
export const stringsIn = (value: unknown): string[] => listOf(value).filter((each) => typeof each === "string");

/** The table at the end of some keys, or an empty one. */
export const tableAt = (value: unknown, ...keys: readonly string[]): JsonObject =>
  keys.reduce<JsonObject>((table, key) => objectOf(table[key]), objectOf(value));
