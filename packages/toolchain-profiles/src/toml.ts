import { parse } from "smol-toml";
import type { JsonObject } from "./json.js";

/** Parses TOML, with or without a byte-order mark. Text that does not parse is undefined. */
export function parseToml(text: string): JsonObject | undefined {
  try {
    return parse(text.replace(/^\uFEFF/, ""));
  } catch {
    return undefined;
  }
}
