import * as Data from "effect/Data";

/** The forge or a remote could not be used. With `input` the user can ask otherwise; with `environment`, this machine is at fault. */
export class ForgeError extends Data.TaggedError("ForgeError")<{
  readonly kind: "input" | "environment";
  readonly code: string;
  readonly message: string;
  readonly hint: string;
}> {}

export const badInput = (code: string, message: string, hint: string): ForgeError =>
  new ForgeError({ kind: "input", code, message, hint });

export const badEnvironment = (code: string, message: string, hint: string): ForgeError =>
  new ForgeError({ kind: "environment", code, message, hint });
