import type { FileFinding } from "../cook-error.js";

/** One thing that was looked at. An `error` would stop a run; a `warning` would not. */
export interface Check {
  readonly name: string;
  readonly status: "ok" | "warning" | "error";
  readonly message: string;
  /** The fix. */
  readonly hint?: string | undefined;
}

export const fine = (name: string, message: string): Check => ({ name, status: "ok", message });

export const risky = (name: string, message: string, hint?: string): Check => ({
  name,
  status: "warning",
  message,
  hint,
});

export const broken = (name: string, message: string, hint?: string): Check => ({
  name,
  status: "error",
  message,
  hint,
});

export const ofFindings = (name: string, findings: readonly FileFinding[]): Check[] =>
  findings.map(({ severity, message, hint, line }) => ({
    name,
    status: severity,
    message: line === undefined ? message : `Line ${line}: ${message}`,
    hint,
  }));
