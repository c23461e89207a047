import { flowValue, isFields, type Quoting, scalarText, type Tree } from "@brunchkit/documents/internal";

/** A file's text, and how it writes things, so that what is added looks like what is there. */
export interface FileStyle {
  readonly text: string;
  /** For a JSON file, one level of its indentation, which is empty if it is all on one line. */
  readonly jsonIndent: string | undefined;
  readonly unfolded: boolean;
}

export function styleOf(text: string, isJson: boolean, unfolded: boolean): FileStyle {
  return { text, unfolded, jsonIndent: isJson ? (/\n([ \t]+)"/.exec(text)?.[1] ?? "") : undefined };
}

/** How a value is quoted; for a list, how its last item is. */
export function quotingOf({ text }: FileStyle, tree: Tree | undefined): Quoting {
  const model = tree?.kind === "list" ? tree.items.at(-1) : tree;
  const mark = model?.kind === "scalar" ? text[model.offset] : undefined;
  return mark === '"' || mark === "'" ? mark : undefined;
}

/** A value for a place inside brackets. In JSON, what holds mappings is spread over lines if it is given an indent. */
export function bracketed({ jsonIndent }: FileStyle, value: unknown, quoting: Quoting, indent?: string): string {
  if (jsonIndent === undefined) return flowValue(value, quoting);
  const spreads = indent !== undefined && [value].flat().some(isFields);
  if (spreads) return JSON.stringify(value, undefined, jsonIndent).replaceAll("\n", `\n${indent}`);
  // JSON has no line feed inside a string, so these are all layout.
  return jsonIndent === ""
    ? JSON.stringify(value)
    : JSON.stringify(value, undefined, 1).replace(/(,?)\n */g, (_, comma) => (comma ? ", " : ""));
}

export const keyText = ({ jsonIndent }: FileStyle, key: string, quoting?: Quoting): string =>
  jsonIndent === undefined ? scalarText(key, true, quoting) : JSON.stringify(key);
