import { nodeTest } from "../profiles/node-test.js";
import { nodeVitest } from "../profiles/node-vitest.js";
import type { Stack } from "../stack.js";

export const javascriptStacks: readonly Stack[] = [nodeTest, nodeVitest];
