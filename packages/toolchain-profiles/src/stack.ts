import type { Listing } from "./listing.js";
import type { Profile } from "./profile.js";
import { baseName, folderOf, isInside, join } from "./repo-path.js";

/** A profile, with what it takes to recognise it. */
export interface Stack {
  readonly profile: Profile;
  /** Whether the profile reads the text of this file. */
  readonly wantsText: (path: string) => boolean;
  readonly signs: (listing: Listing, root: string) => readonly Sign[];
  /** Its signs count only where there is no sign of another stack, as a runner for end-to-end tests gives way to one for units. */
  readonly yields?: boolean;
}

/** Something in a repository that points to a stack. */
export interface Sign {
  /** `runs`: the project's tests are run with it. `has`: it is only installed or configured. */
  readonly weight: "runs" | "has";
  /** A clause for a message, such as "package.json depends on vitest". */
  readonly seen: string;
}

/** A runner that is set up runs the project's tests if there is one to run. With none, it is only there. */
export const suiteSigns = (setUp: string | undefined, test: string | undefined): Sign[] => {
  if (setUp === undefined) return [];
  if (test === undefined) return [{ weight: "has", seen: setUp }];
  return [{ weight: "runs", seen: `${setUp}, and a test in ${test}` }];
};

const ANY_MANIFEST = /^(go\.mod|Cargo\.toml|package\.json|deno\.jsonc?|pyproject\.toml|setup\.py|requirements\.txt)$/;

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
  const rivalled = files.map(baseName).some((name) => ANY_MANIFEST.test(name) && !names.has(name));
  const below = manifests.find((file) => isInside(root, folderOf(file)));
  const nearest = below ?? (files.some(isTest) ? manifests[0] : undefined);
  return nearest === undefined || rivalled ? [] : [{ weight: "has", seen: `there is a ${nearest}` }];
}
