import { isObject, type JsonObject, listOf } from "../../json.js";
import type { Listing } from "../../listing.js";
import { join } from "../../repo-path.js";
import { parseToml } from "../../toml.js";

/** A folder's pyproject.toml; empty where it has none that parses. */
export const pyprojectIn = (listing: Listing, folder: string): JsonObject =>
  parseToml(listing.texts.get(join(folder, "pyproject.toml")) ?? "") ?? {};

/** The value at a dotted path, such as "tool.uv". */
export const at = (table: unknown, path: string): unknown =>
  path.split(".").reduce((value, key) => (isObject(value) ? value[key] : undefined), table);

/** The entries of the table at a dotted path. */
export function entriesAt(table: unknown, path: string): [string, unknown][] {
  const value = at(table, path);
  return isObject(value) ? Object.entries(value) : [];
}

/** The strings of a list. */
export const stringsIn = (value: unknown): string[] => listOf(value).filter((each) => typeof each === "string");
