import { badEnvironment, type CookError } from "../cook-error.js";

/** Every valid plan should compile to a net that is certified, so this is Brunch's own fault. */
export const unproved = (problems: readonly string[]): CookError =>
  badEnvironment(
    "not-certified",
    `The plan's net could not be proved to settle, so it is not run. ${problems.join(" ")}`,
    "This is a fault in Brunch. Please report it, with the plan.",
  );
