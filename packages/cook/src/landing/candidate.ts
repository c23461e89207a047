import type { Evidence, Work } from "../run/step-result.js";
import type { Brief } from "../steps/brief.js";
import type { Complaint } from "../steps/failure.js";
import type { Kitchen } from "../steps/kitchen.js";

/** What the merge queue works with. */
export type QueueContext = Pick<
  Kitchen,
  "runId" | "repository" | "base" | "settings" | "projects" | "freeze" | "verifier" | "recorder" | "briefs" | "targets"
>;

/** A unit that asks to land. */
export interface Candidate {
  readonly brief: Brief;
  readonly work: Work;
}

/** A candidate merged onto some commit. */
export interface Merge {
  /** With markers in it, if there are conflicts. */
  readonly tree: string;
  readonly conflicts: readonly string[];
  /** A lockfile conflicted and could not yet be written again. */
  readonly relock: boolean;
}

/** A candidate that did not land: it conflicts with the tip, or `complaint` says what failed once they were merged. */
export interface Returned extends Merge {
  readonly landed: false;
  readonly tip: string;
  readonly complaint?: Complaint | undefined;
}

export type Landing = { readonly landed: true; readonly evidence: NonNullable<Evidence["landed"]> | null } | Returned;
