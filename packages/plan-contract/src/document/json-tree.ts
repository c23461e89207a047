import { MAX_VALUES, PLAN_LIMITS } from "../limits.js";
import { isUnsafeInteger } from "./refusals.js";
import type { Entry, Tree } from "./tree.js";

const LITERAL = /true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?/y;
const [TAB, NEWLINE, SPACE, QUOTE, BACKSLASH] = [0x09, 0x0a, 0x20, 0x22, 0x5c];

/**
 * The fast path for generated plans. It accepts only faultless JSON and reports nothing: all else is left to the YAML
 * reader, so the two cannot differ in what they refuse. `JSON.parse` would lose duplicate keys, places and `1.10`.
 */
export function jsonTree(text: string): Tree | undefined {
  let at = 0;
  let values = 0;

  function skipSpace(): void {
    let code = text.charCodeAt(at);
    while (code === SPACE || code === NEWLINE || code === TAB) code = text.charCodeAt(++at);
  }

  function take(character: string): boolean {
    skipSpace();
    if (text[at] !== character) return false;
    at++;
    return true;
  }

  function string(): string | undefined {
    const start = at;
    if (text.charCodeAt(at) !== QUOTE) return undefined;
    let escaped = false;
    for (at++; text.charCodeAt(at) !== QUOTE; at++) {
      const code = text.charCodeAt(at);
      if (at >= text.length || code < SPACE) return undefined;
      if (code !== BACKSLASH) continue;
      escaped = true;
      at++;
    }
    at++;
    if (!escaped) return text.slice(start + 1, at - 1);
    try {
      return JSON.parse(text.slice(start, at)) as string;
    } catch {
      return undefined;
    }
  }

  function scalar(offset: number): Tree | undefined {
    if (text.charCodeAt(at) === QUOTE) {
      const value = string();
      return value === undefined ? undefined : { kind: "scalar", offset, end: at, value };
    }
    LITERAL.lastIndex = at;
    const source = LITERAL.exec(text)?.[0];
    if (source === undefined) return undefined;
    at += source.length;
    const value = JSON.parse(source) as number | boolean | null;
    if (typeof value === "number" && isUnsafeInteger(value, source)) return undefined;
    return { kind: "scalar", offset, end: at, value, source };
  }

  function list(offset: number, depth: number): Tree | undefined {
    const items: Tree[] = [];
    while (!take("]")) {
      if (items.length > 0 && !take(",")) return undefined;
      const item = node(depth);
      if (!item) return undefined;
      items.push(item);
    }
    return { kind: "list", offset, end: at, items };
  }

  function mapping(offset: number, depth: number): Tree | undefined {
    const entries = new Map<string, Entry>();
    while (!take("}")) {
      if (entries.size > 0 && !take(",")) return undefined;
      skipSpace();
      const keyOffset = at;
      const key = string();
      const keyEnd = at;
      if (key === undefined || entries.has(key) || !take(":")) return undefined;
      const value = node(depth);
      if (!value) return undefined;
      entries.set(key, { keyOffset, keyEnd, value });
    }
    return { kind: "mapping", offset, end: at, entries };
  }

  function node(depth: number): Tree | undefined {
    if (++values > MAX_VALUES) return undefined;
    skipSpace();
    const offset = at;
    const collection = take("{") ? mapping : take("[") ? list : undefined;
    if (!collection) return scalar(offset);
    return depth < PLAN_LIMITS.depth ? collection(offset, depth + 1) : undefined;
  }

  const root = node(0);
  skipSpace();
  return at === text.length ? root : undefined;
}
