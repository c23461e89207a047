import type { JsonObject } from "@brunchkit/agent-host/internal";
import { isFields } from "@brunchkit/documents/internal";

/** The lists that are sets of names or paths. Any other list is one value, such as a command. */
const ADDED_TO = [
  ".env.pass",
  ".copy",
  ".dependencies",
  ".protect",
  ".confine.write",
  ".confine.read",
  ".confine.hide",
];

/** Settings as they are written, with others laid over them. Mappings are merged, and sets are joined. */
export function mergeWritten(under: JsonObject, over: JsonObject, at = ""): JsonObject {
  const entries = Object.entries(over).map(([key, value]): [string, unknown] => {
    const old = under[key];
    if (isFields(old) && isFields(value)) return [key, mergeWritten(old, value, `${at}.${key}`)];
    const isSet = Array.isArray(old) && Array.isArray(value) && ADDED_TO.includes(`${at}.${key}`);
    return [key, isSet ? [...new Set([old, value].flat())] : value];
  });
  return { ...under, ...Object.fromEntries(entries) };
}
