import type { CookError, FileFinding } from "@brunchkit/cook";
import type { SpecStoreError } from "@brunchkit/interview";

/**
 * An operation could not be done. With `input`, no agent was called; with `environment`, this machine is at fault; with
 * `agent`, one was called and gave nothing valid.
 */
export class CapabilityError extends Error {
  readonly _tag = "CapabilityError";
  override readonly name = "CapabilityError";
  readonly kind: "input" | "environment" | "agent";
  readonly findings: readonly FileFinding[];

  constructor(kind: CapabilityError["kind"], findings: readonly FileFinding[]) {
    super(findings.map(({ message }) => message).join("\n"));
    this.kind = kind;
    this.findings = findings;
  }
}

export const badInput = (code: string, message: string, hint: string): CapabilityError =>
  new CapabilityError("input", [{ code, severity: "error", message, hint }]);

/** Rethrows an error of cook's or of the spec store's as ours, so that callers have one to catch. */
export function rethrow(error: unknown): never {
  const known = (error ?? {}) as CookError | SpecStoreError;
  if (known._tag === "CookError") throw new CapabilityError(known.kind, known.findings);
  if (known._tag !== "SpecStoreError") throw error;
  const { kind, code, message, hint } = known;
  throw new CapabilityError(kind, [{ code, severity: "error", message, hint }]);
}
