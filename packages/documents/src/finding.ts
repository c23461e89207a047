/** The keys and indexes that lead from a document's root to a value. */
export type DocumentPath = readonly (string | number)[];

/** One thing wrong with an input, with its position and its remedy. Lines and columns count from 1. */
export interface Finding {
  readonly code: string;
  readonly severity: "error" | "warning";
  readonly message: string;
  readonly hint?: string;
  readonly path?: DocumentPath;
  readonly line?: number;
  readonly column?: number;
}

/** An error that has no position yet. */
export const refusal = (code: string, message: string, hint: string): Finding => ({
  code,
  severity: "error",
  message,
  hint,
});

/** How many findings of one kind are listed. */
export const MAX_FINDINGS = 100;

/** The first findings, and a note if there are more. It stops drawing there, so a lazy source does no more work. */
export function capFindings(findings: Iterable<Finding>): Finding[] {
  const listed: Finding[] = [];
  for (const finding of findings) {
    if (listed.length === MAX_FINDINGS) {
      listed.push({
        ...finding,
        code: "too-many-findings",
        message: `More findings follow from here, starting with ${finding.code}; only the first ${MAX_FINDINGS} are listed.`,
        hint: "Fix those that are listed, then check again.",
      });
      break;
    }
    listed.push(finding);
  }
  return listed;
}

/** Compares findings by line and then by column. */
export const inReadingOrder = (a: Finding, b: Finding): number =>
  (a.line ?? 0) - (b.line ?? 0) || (a.column ?? 0) - (b.column ?? 0);
