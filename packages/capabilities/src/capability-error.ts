import type { FileFinding } from "@brunchkit/cook";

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

/** Rethrows one of cook's errors as ours, so that callers have one to catch. */
export function rethrow(error: unknown): never {
  const { _tag, kind, findings } = (error ?? {}) as Partial<Omit<CapabilityError, "_tag"> & { _tag: string }>;
  throw _tag === "CookError" && kind && findings ? new CapabilityError(kind, findings) : error;
}
