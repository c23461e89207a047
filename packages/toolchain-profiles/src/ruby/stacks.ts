import type { Stack } from "../stack.js";
import { minitest } from "./minitest.js";
import { rspec } from "./rspec.js";

/** Ruby's runners. */
export const rubyStacks: readonly Stack[] = [rspec, minitest];
