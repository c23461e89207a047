import type { Profile } from "./profile.js";
import { isCiFile } from "./checks/ci/ci-gates.js";
import { holdsSteps } from "./checks/steps.js";
import { ctest } from "./cmake/ctest.js";
import { compiledStacks } from "./compiled/stacks.js";
import { dotnet } from "./dotnet/dotnet.js";
import { javascriptStacks } from "./javascript/stacks.js";
import { jvmStacks } from "./jvm/stacks.js";
import { phpunit } from "./php/phpunit.js";
import { pythonStacks } from "./python/stacks.js";
import { rubyStacks } from "./ruby/stacks.js";
import type { Stack } from "./stack.js";

/** Every stack. A new one is a folder beside its language's others, and an entry in their `stacks.ts`. */
export const stacks: readonly Stack[] = [
  ...javascriptStacks,
  ...pythonStacks,
  ...compiledStacks,
  ...jvmStacks,
  ...rubyStacks,
  phpunit,
  ctest,
  dotnet,
];

/** The built-in profiles. */
export const profiles: readonly Profile[] = stacks.map((stack) => stack.profile);

/** The id of the profile that a new project gets when its plan names none. */
export const DEFAULT_PROFILE = "node-vitest";

/** Whether a `Listing` must hold the text of this file. */
export const wantsText = (path: string): boolean =>
  isCiFile(path) || holdsSteps(path) || stacks.some((stack) => stack.wantsText(path));
