import type { CookError } from "@brunchkit/cook";
import type { ForgeError } from "@brunchkit/forge/internal";
import type { FileFinding } from "@brunchkit/project/internal";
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

export const badEnvironment = (code: string, message: string, hint: string): CapabilityError =>
  new CapabilityError("environment", [{ code, severity: "error", message, hint }]);

/** Rethrows an error of cook's, the forge's or the spec store's as ours, so that callers have one to catch. */
export function rethrow(error: unknown): never {
  throw translated(error);
}

/** Errors are recognised by their tags, so that this module loads none of those libraries. Any other error is given back as it is. */
export function translated(error: unknown): unknown {
  const known = (error ?? {}) as CookError | ForgeError | SpecStoreError;
  if (known._tag === "CookError") return new CapabilityError(known.kind, known.findings);
  if (known._tag !== "SpecStoreError" && known._tag !== "ForgeError") return error;
  const { kind, code, message, hint } = known;
  return new CapabilityError(kind, [{ code, severity: "error", message, hint }]);
}

/** A run could not start, for a reason that other settings may cure. `causes` are the findings without the advice to survey. */
export class SettingsError extends CapabilityError {
  readonly causes: readonly FileFinding[];

  constructor({ kind, findings }: CapabilityError, advised: readonly FileFinding[]) {
    super(kind, advised);
    this.causes = findings;
  }
}
