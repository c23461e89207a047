import type { FileFinding } from "@brunchkit/capabilities/internal/terminal";
import { renderFindings } from "./render/messages.js";
import type { Colors } from "./render/text.js";

export const EXIT = { done: 0, notDone: 1, input: 2, environment: 3, interrupted: 130 } as const;

/** How a command ended, and what to print. */
export interface Outcome {
  readonly exit: (typeof EXIT)[keyof typeof EXIT];
  /** Printed with `--json`, in place of `text`. */
  readonly json?: unknown;
  readonly text?: string;
  /** Printed on stdout either way: JSON that is too large for one string. */
  readonly chunks?: Iterable<string>;
  /** Printed on stderr either way. */
  readonly diagnostics?: string;
}

/** The outcome of a command that could not do its work. */
export const refusal = (
  session: { readonly errColors: Colors },
  exit: Outcome["exit"],
  findings: readonly FileFinding[],
): Outcome => ({
  exit,
  json: { ok: false, findings },
  diagnostics: renderFindings(findings, session.errColors),
});
