import { parse } from "smol-toml";
import type { JsonObject } from "../json.js";
import type { Listing } from "../listing.js";

/** Fits the path of a file that configures Bun. */
export const BUNFIG = /(^|\/)bunfig[^/]*\.toml$/;

/** What a bunfig.toml says: nothing if there is none, and undefined if it does not parse. */
export function bunfigAt(listing: Listing, file: string): JsonObject | undefined {
  try {
    return parse((listing.texts.get(file) ?? "").replace(/^\uFEFF/, ""));
  } catch {
    return undefined;
  }
}
