import { fieldsOf, isFields, itemsOf } from "../fields.js";
import { type Quoting, scalarText, textBlock } from "./yaml-text.js";

/** Where a value is being written, and in what style. */
interface Layout {
  /** The column of the key, or dash, that the value follows. */
  readonly column: number;
  readonly quoting?: Quoting;
  /** Keeps all text on one line. */
  readonly unfolded?: boolean;
  /** The column past which text is folded and a collection is spread over lines. It is 100 by default. */
  readonly width?: number;
  /** Chooses the collections that go on one line, in place of the rule of what fits. A list's item has no key. */
  readonly inline?: (collection: unknown, key: string | undefined) => boolean;
}

const WIDTH = 100;

/** YAML allows 1,024 characters for a key outside braces. */
const MAX_KEY = 1000;

/** A mapping as lines of YAML that read back equal. A key whose value is undefined is left out. */
export const yamlLines = (mapping: unknown, layout: Partial<Layout> = {}): string[] =>
  membersOf(mapping).flatMap(([key, each]) => entryLines(key, each, { column: 0, ...layout }));

/** A value in brackets or braces, on one line. */
export function flowValue(value: unknown, quoting?: Quoting): string {
  if (typeof value === "string") return scalarText(value, true, quoting);
  if (Array.isArray(value)) return `[${value.map((item) => flowValue(item, quoting)).join(", ")}]`;
  if (!isFields(value)) return String(value);
  const members = membersOf(value).map(([key, each]) => `${scalarText(key, true)}: ${flowValue(each, quoting)}`);
  return members.length === 0 ? "{}" : `{ ${members.join(", ")} }`;
}

/** `key: value`, on one line if it fits. Lines are indented from the key's column. */
export function entryLines(key: string, value: unknown, layout: Layout): string[] {
  const name = `${scalarText(key, false)}:`;
  const [first, ...rest] = valueLines(value, name.length, layout, layout.inline?.(value, key));
  return [`${name}${first}`, ...rest];
}

/** What follows a key's colon: the rest of that line, then the lines beneath. */
export function valueLines(value: unknown, taken: number, layout: Layout, inline?: boolean): string[] {
  const { width = WIDTH } = layout;
  const inner = { ...layout, column: layout.column + 2 };
  const line = typeof value === "string" ? scalarText(value, false, layout.quoting) : flowValue(value, layout.quoting);
  const fits = layout.column + taken + 1 + line.length <= width;
  if (typeof value === "string") {
    const wantsBlock = !layout.unfolded && (value.includes("\n") || (!fits && value.includes(" ")));
    const [header, ...body] = (wantsBlock ? textBlock(value, width - inner.column) : undefined) ?? [line];
    return [` ${header}`, ...indented(body)];
  }
  const items = itemsOf(value);
  const members = membersOf(value);
  const isTable = items.some(isFields) && (items.length > 1 || !items.every(isSmall));
  const isShort = inline ?? (fits && !isTable && (items.length > 0 || isSmall(value)));
  if (isShort || items.length + members.length === 0 || members.some(([key]) => key.length > MAX_KEY))
    return [` ${line}`];
  const body = items.length > 0 ? items.flatMap((item) => itemLines(item, inner)) : yamlLines(value, inner);
  return ["", ...indented(body)];
}

/** `- value`. Lines are indented from the dash's column. */
export function itemLines(value: unknown, layout: Layout, braces = isSmall(value)): string[] {
  if (typeof value === "string") return [`- ${scalarText(value, false, layout.quoting)}`];
  const line = `- ${flowValue(value, layout.quoting)}`;
  const isShort =
    layout.inline?.(value, undefined) ?? (braces && layout.column + line.length <= (layout.width ?? WIDTH));
  if (isShort || membersOf(value).length === 0) return [line];
  const [first, ...rest] = yamlLines(value, { ...layout, column: layout.column + 2 });
  return [`- ${first}`, ...indented(rest)];
}

/** Lines moved to the right, but for those that are empty. */
export const indented = (lines: readonly string[], by = "  "): string[] =>
  lines.map((line) => (line === "" ? line : by + line));

const membersOf = (value: unknown): [string, unknown][] =>
  Object.entries(fieldsOf(value)).filter(([, each]) => each !== undefined);

/** A mapping that reads well in braces, such as a target. What has an id is a thing to edit, and gets a line a key. */
const isSmall = (value: unknown): boolean =>
  membersOf(value).every(([key, each]) => key !== "id" && typeof each !== "object");
