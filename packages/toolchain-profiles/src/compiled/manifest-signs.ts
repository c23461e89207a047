import type { Listing } from "../listing.js";
import { baseName, isInside, join } from "../repo-path.js";
import type { Sign } from "../stack.js";
import { folderOf } from "./folders.js";

const MANIFESTS = /^(go\.mod|Cargo\.toml|package\.json|deno\.jsonc?|pyproject\.toml|setup\.py|requirements\.txt)$/;

/**
 * The sign of a language that has one runner. `manifests` are its own, in and around the project. One in a subfolder
 * speaks for the project only where no other language does: it may be a native add-on, or a tool.
 */
export function manifestSigns(
  listing: Listing,
  root: string,
  { manifests, isTest }: { manifests: readonly string[]; isTest: (path: string) => boolean },
): Sign[] {
  const files = listing.files.filter((file) => isInside(root, file));
  const own = manifests.find((file) => join(root, baseName(file)) === file);
  if (own !== undefined) return [{ weight: files.some(isTest) ? "runs" : "has", seen: `there is a ${own}` }];

  const names = new Set(manifests.map(baseName));
  const rivalled = files.map(baseName).some((name) => MANIFESTS.test(name) && !names.has(name));
  const below = manifests.find((file) => isInside(root, folderOf(file)));
  const nearest = below ?? (files.some(isTest) ? manifests[0] : undefined);
  return nearest === undefined || rivalled ? [] : [{ weight: "has", seen: `there is a ${nearest}` }];
}
