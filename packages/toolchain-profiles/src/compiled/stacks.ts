import type { Stack } from "../stack.js";

export const compiledStacks: readonly Stack[] = [];
