import type { Profile } from "./profile.js";
import { nodeTest } from "./profiles/node-test.js";
import { nodeVitest } from "./profiles/node-vitest.js";
import type { Stack } from "./stack.js";

/** Every stack. A new one is a file in `profiles/` and an entry here. */
export const stacks: readonly Stack[] = [nodeTest, nodeVitest];

/** The built-in profiles. */
export const profiles: readonly Profile[] = stacks.map((stack) => stack.profile);

/** The id of the profile that a new project gets when its plan names none. */
export const DEFAULT_PROFILE = "node-vitest";

/** Whether a `Listing` must hold the text of this file. */
export const wantsText = (path: string): boolean => stacks.some((stack) => stack.wantsText(path));
