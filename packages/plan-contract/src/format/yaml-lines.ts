import { fieldsOf, isFields, itemsOf } from "../shape/fields.js";
import { oneLine, type Quoting, textBlock, WIDTH } from "./yaml-text.js";

/** Where a value is being written, and in what manner. */
export interface Layout {
  /** The column of the key, or dash, that the value follows. */
  readonly column: number;
  readonly quoting?: Quoting;
  /** Keeps all text on one line. */
  readonly unfolded?: boolean;
}

/** YAML allows 1,024 characters for a key outside braces. */
const MAX_KEY = 1000;

/** A value in brackets or braces, on one line. */
export function flow(value: unknown, quoting?: Quoting): string {
  if (typeof value === "string") return oneLine(value, true, quoting);
  if (Array.isArray(value)) return `[${value.map((item) => flow(item, quoting)).join(", ")}]`;
  if (!isFields(value)) return String(value);
  const members = membersOf(value).map(([key, each]) => `${oneLine(key, true)}: ${flow(each, quoting)}`);
  return members.length === 0 ? "{}" : `{ ${members.join(", ")} }`;
}

/** `key: value`, on one line if it fits. Lines are indented from the key's column. */
export function entryLines(key: string, value: unknown, layout: Layout): string[] {
  const name = `${oneLine(key, false)}:`;
  const [first, ...rest] = valueLines(value, name.length, layout);
  return [`${name}${first}`, ...rest];
}

/** What follows a key's colon: the rest of that line, then the lines beneath. */
export function valueLines(value: unknown, taken: number, layout: Layout): string[] {
  const inner = { ...layout, column: layout.column + 2 };
  const line = typeof value === "string" ? oneLine(value, false, layout.quoting) : flow(value, layout.quoting);
  const fits = layout.column + taken + 1 + line.length <= WIDTH;
  if (typeof value === "string") {
    const wantsBlock = !layout.unfolded && (value.includes("\n") || (!fits && value.includes(" ")));
    const [header, ...body] = (wantsBlock ? textBlock(value, WIDTH - inner.column) : undefined) ?? [line];
    return [` ${header}`, ...indented(body)];
  }
  const items = itemsOf(value);
  const members = membersOf(value);
  const isTable = items.some(isFields) && (items.length > 1 || !items.every(isSmall));
  const isShort = fits && !isTable && (items.length > 0 || isSmall(value));
  if (isShort || items.length + members.length === 0 || members.some(([key]) => key.length > MAX_KEY))
    return [` ${line}`];
  const body = items.length > 0 ? items.flatMap((item) => itemLines(item, inner)) : mappingLines(value, inner);
  return ["", ...indented(body)];
}

/** `- value`. Lines are indented from the dash's column. */
export function itemLines(value: unknown, layout: Layout, braces = isSmall(value)): string[] {
  if (typeof value === "string") return [`- ${oneLine(value, false, layout.quoting)}`];
  const line = `- ${flow(value, layout.quoting)}`;
  if (membersOf(value).length === 0 || (braces && layout.column + line.length <= WIDTH)) return [line];
  const [first, ...rest] = mappingLines(value, { ...layout, column: layout.column + 2 });
  return [`- ${first}`, ...indented(rest)];
}

export const indented = (lines: readonly string[], by = "  "): string[] =>
  lines.map((line) => (line === "" ? line : by + line));

const mappingLines = (value: unknown, layout: Layout): string[] =>
  membersOf(value).flatMap(([key, each]) => entryLines(key, each, layout));

const membersOf = (value: unknown): [string, unknown][] =>
  Object.entries(fieldsOf(value)).filter(([, each]) => each !== undefined);

/** A mapping that reads well in braces, such as a target. What has an id is a thing to edit, and gets a line a key. */
const isSmall = (value: unknown): boolean =>
  membersOf(value).every(([key, each]) => key !== "id" && typeof each !== "object");
