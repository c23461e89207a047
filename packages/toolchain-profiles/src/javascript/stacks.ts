import type { Stack } from "../stack.js";
import { nodeAva } from "./ava/node-ava.js";
import { bun } from "./bun/bun.js";
import { deno } from "./deno/deno.js";
import { nodeJest } from "./jest/node-jest.js";
import { nodeMocha } from "./mocha/node-mocha.js";
import { nodeTest } from "./node-test/node-test.js";
import { playwright } from "./playwright/playwright.js";
import { nodeTap } from "./tap/node-tap.js";
import { nodeVitest } from "./vitest/node-vitest.js";

/** The stacks whose tests are in JavaScript or TypeScript. */
export const javascriptStacks: readonly Stack[] = [
  nodeTest,
  nodeVitest,
  nodeJest,
  nodeMocha,
  nodeAva,
  nodeTap,
  playwright,
  bun,
  deno,
];
