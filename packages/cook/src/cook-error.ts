import type { Finding } from "@brunchkit/plan-contract";

/** A finding, and the file that its line and column are in. */
export interface FileFinding extends Finding {
  readonly file?: string;
}

/** A run could not start or go on. With `input`, no agent was called; with `environment`, this machine is at fault. */
export class CookError extends Error {
  readonly _tag = "CookError";
  override readonly name = "CookError";
  readonly kind: "input" | "environment";
  readonly findings: readonly FileFinding[];

  constructor(kind: "input" | "environment", findings: readonly FileFinding[]) {
    super(findings.map(({ message }) => message).join("\n"));
    this.kind = kind;
    this.findings = findings;
  }
}

export const errorFinding = (code: string, message: string, hint?: string): FileFinding => ({
  code,
  severity: "error",
  message,
  ...(hint === undefined ? {} : { hint }),
});

export const badInput = (code: string, message: string, hint: string): CookError =>
  new CookError("input", [errorFinding(code, message, hint)]);

export const badEnvironment = (code: string, message: string, hint?: string): CookError =>
  new CookError("environment", [errorFinding(code, message, hint)]);
