import { findNodeAtLocation, type Node, parseTree } from "jsonc-parser";

/**
 * Sets a string in one of a JSON object's own objects, in the file's layout, and changes no other character.
 * Undefined if something else is in the way. The parser's own `modify` would lay the neighbouring lines out anew.
 */
export function setInJson(text: string, [group, key]: [string, string], value: string): string | undefined {
  // A space in place of a byte-order mark keeps every offset.
  const top = parseTree(text.replace(/^\uFEFF/, " "));
  if (top?.type !== "object") return undefined;
  const parent = findNodeAtLocation(top, [group]);
  const old = findNodeAtLocation(top, [group, key]);
  if (old) return splice(text, old.offset, old.length, JSON.stringify(value));
  if (parent && parent.type !== "object") return undefined;

  const gap = gapBefore(text, top.children?.[0]);
  const isOneLine = !gap.includes("\n");
  const colon = isOneLine && !text.includes('": ') ? ":" : ": ";
  const entry = `${JSON.stringify(key)}${colon}${JSON.stringify(value)}`;
  const alone = isOneLine ? `{${entry}}` : `{${gap}${gap.replace(/[\r\n]/g, "")}${entry}${gap}}`;
  if (!parent) return insert(text, top, `${JSON.stringify(group)}${colon}${alone}`);
  if (!parent.children?.length) return splice(text, parent.offset, parent.length, alone);
  // Package managers keep dependencies sorted, and would move one that is not.
  const next =
    group === "scripts" ? undefined : parent.children.find((each) => String(each.children?.[0]?.value) > key);
  return next ? splice(text, next.offset, 0, `${entry},${gapBefore(text, next)}`) : insert(text, parent, entry);
}

function insert(text: string, object: Node, entry: string): string {
  const last = object.children?.at(-1);
  return last
    ? splice(text, last.offset + last.length, 0, `,${gapBefore(text, last)}${entry}`)
    : splice(text, object.offset + 1, 0, entry);
}

/** The white space before a property, from the last line break on. */
function gapBefore(text: string, property: Node | undefined): string {
  const before = text.slice(0, property?.offset ?? 0);
  return /(\r?\n)?[ \t]*$/.exec(before.slice(before.trimEnd().length))?.[0] ?? "";
}

const splice = (text: string, at: number, length: number, put: string): string =>
  text.slice(0, at) + put + text.slice(at + length);
