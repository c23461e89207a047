import type { Stack } from "../stack.js";
import { pytest } from "./pytest.js";

export const pythonStacks: readonly Stack[] = [pytest];
