import type { Listing } from "../listing.js";
import { isInside, join, relative } from "../repo-path.js";
import type { Sign } from "../stack.js";

/** A runner that is set up runs the project's tests if there is one to run. With none, it is only there. */
export const suiteSigns = (setUp: string | undefined, test: string | undefined): Sign[] =>
  setUp === undefined
    ? []
    : [
        test === undefined
          ? { weight: "has", seen: setUp }
          : { weight: "runs", seen: `${setUp}, and a test in ${test}` },
      ];

/** The first of these files that a project's root holds, from the repository root. */
export const firstIn = (listing: Listing, root: string, names: readonly string[]): string | undefined =>
  names.map((name) => join(root, name)).find((file) => listing.files.includes(file));

/** A project's files whose path from its root matches. */
export const filesMatching = ({ listing, root }: { listing: Listing; root: string }, pattern: RegExp): string[] =>
  listing.files.filter((file) => isInside(root, file) && pattern.test(relative(root, file)));
