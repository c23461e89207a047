import type { Stack } from "../stack.js";
import { gradle } from "./gradle/gradle.js";
import { maven } from "./maven/maven.js";

/** The build tools of the Java virtual machine. */
export const jvmStacks: readonly Stack[] = [maven, gradle];
