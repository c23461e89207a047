import { bun } from "../profiles/bun/bun.js";
import { deno } from "../profiles/deno/deno.js";
import { nodeJest } from "../profiles/jest/node-jest.js";
import { nodeTest } from "../profiles/node-test.js";
import { nodeVitest } from "../profiles/node-vitest.js";
import type { Stack } from "../stack.js";

/** The stacks whose tests are in JavaScript or TypeScript. */
export const javascriptStacks: readonly Stack[] = [nodeTest, nodeVitest, nodeJest, bun, deno];
