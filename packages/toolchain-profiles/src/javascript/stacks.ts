import type { Stack } from "../stack.js";
import { bun } from "./bun/bun.js";
import { deno } from "./deno/deno.js";
import { nodeJest } from "./jest/node-jest.js";
import { nodeTest } from "./node-test/node-test.js";
import { nodeVitest } from "./vitest/node-vitest.js";

/** The stacks whose tests are in JavaScript or TypeScript. */
export const javascriptStacks: readonly Stack[] = [nodeTest, nodeVitest, nodeJest, bun, deno];
