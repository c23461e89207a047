import type { Stack } from "../stack.js";

export const pythonStacks: readonly Stack[] = [];
