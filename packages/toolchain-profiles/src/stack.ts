import type { Listing } from "./listing.js";
import type { Profile } from "./profile.js";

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
