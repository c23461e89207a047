import type { Stack } from "../stack.js";
import { cargo } from "./cargo/cargo.js";
import { go } from "./go/go.js";

/** The stacks whose tests are compiled before they run. */
export const compiledStacks: readonly Stack[] = [go, cargo];
