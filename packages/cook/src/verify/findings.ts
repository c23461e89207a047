import path from "node:path";
import type { FileFinding } from "@brunchkit/project/internal";

/** The findings that answer "was a test or a check weakened?". Only these can be allowed. */
export const WEAKENING = [
  "break-hidden",
  "test-loosened",
  "test-gutted",
  "test-removed",
  "expectation-changed",
  "assertions-removed",
  "check-changed",
  "check-weakened",
  "check-turned-off",
  "suppression",
  "disarming",
] as const;

/** The findings that answer "do the project's own checks pass?". */
export const FAILING = ["broken", "test-fails", "gate-fails", "bad-file"] as const;

type Code =
  | (typeof WEAKENING)[number]
  | (typeof FAILING)[number]
  | "never-red"
  | "test-not-run"
  | "weak-tests"
  | "not-loaded"
  | "not-mutated"
  | "not-compared"
  | "uncommitted"
  | "recipe";

type Said = Pick<FileFinding, "message" | "hint" | "file" | "line">;

export const error = (code: Code, said: Said): FileFinding => ({ code, severity: "error", ...said });

export const warning = (code: Code, said: Said): FileFinding => ({ code, severity: "warning", ...said });

/** The way through for a weakening that is meant. */
export const ifMeant = (file: string): string => `If that is meant, pass --allow ${file}`;

export const isAmong = (codes: readonly string[], { code }: FileFinding): boolean => codes.includes(code);

/** Makes a warning of each weakening in the allowed files and folders. */
export function allowing(findings: readonly FileFinding[], allowed: readonly string[]): FileFinding[] {
  return findings.map((finding) =>
    finding.severity === "error" && isAmong([...WEAKENING, "bad-file"], finding) && isAllowed(finding.file, allowed)
      ? { ...finding, severity: "warning", hint: "Allowed by --allow." }
      : finding,
  );
}

/** Whether a file is one of those that `--allow` names, or is in such a folder. */
export const isAllowed = (file: string | undefined, allowed: readonly string[]): boolean =>
  file !== undefined &&
  allowed.map((each) => path.posix.join(each, "/")).some((place) => place === "./" || `${file}/`.startsWith(place));
