/** The keys and indexes that lead from a document's root to a value. */
export type DocumentPath = readonly (string | number)[];

/** One thing wrong with an input, with its place and its remedy. Lines and columns count from 1. */
export interface Finding {
  readonly code: string;
  readonly severity: "error" | "warning";
  readonly message: string;
  readonly hint?: string;
  readonly path?: DocumentPath;
  readonly line?: number;
  readonly column?: number;
}
