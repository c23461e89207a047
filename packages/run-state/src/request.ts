import type { Work } from "./step-result.js";

/** What makes a slice a request: the user asked for it with `do` or `revise`, and no planner looked at it. */
export interface Request {
  readonly slice: string;
  /** The address of the issue or pull request that its words came from. */
  readonly url?: string | undefined;
  /** It merges this commit, which the user named as `ref`, into the run's branch. It begins with `work`, git's own merge. */
  readonly onto?: { readonly ref: string; readonly commit: string; readonly work: Work } | undefined;
}

/** More work on a run that had completed. */
export interface Revision {
  readonly branch: string;
  /** Where that branch was, with anything that the user had added to it. The work goes on from there. */
  readonly from: string;
  /** Where the run's tip was until then, if the run still had its refs. */
  readonly oldTip: string | null;
  /** Files whose tests no slice changed: the user's own commits on the branch did, or a final check's repair. */
  readonly edited: readonly string[];
  /** The slices that it adds. With none, the branch is only checked again. */
  readonly requests: readonly Request[];
  /** The run's new `base` and `start`, if the revision brings another branch in. */
  readonly rebased?: { readonly base: string; readonly start: string } | undefined;
}
