import type { Listing } from "../listing.js";

/** A path that no file has yet, made from a unit's id. `pathOf` gets the id's words, and a number if that is needed. */
export function freePath(listing: Listing, id: string, pathOf: (words: readonly string[]) => string): string {
  const words = id.toLowerCase().match(/[a-z0-9]+/g) ?? ["unit"];
  const taken = new Set(listing.files.map((file) => file.toLowerCase()));
  let path = pathOf(words);
  for (let count = 2; taken.has(path.toLowerCase()); count += 1) path = pathOf([...words, String(count)]);
  return path;
}
