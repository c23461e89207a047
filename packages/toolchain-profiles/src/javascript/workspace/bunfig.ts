import type { JsonObject } from "../../json.js";
import type { Listing } from "../../listing.js";
import { parseToml } from "../../toml.js";

/** Fits the path of a file that configures Bun. */
export const BUNFIG = /(^|\/)bunfig[^/]*\.toml$/;

/** What a bunfig.toml says: nothing if there is none, and undefined if it does not parse. */
export const bunfigAt = (listing: Listing, file: string): JsonObject | undefined =>
  parseToml(listing.texts.get(file) ?? "");
