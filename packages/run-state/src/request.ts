/** What makes a slice a request: the user asked for it with `do` or `revise`, and no planner looked at it. */
export interface Request {
  readonly slice: string;
  /** The address of the issue or pull request that its words came from. */
  readonly url?: string | undefined;
  /** It merges this commit, which the user named as `ref`, into the run's branch. */
  readonly onto?: { readonly ref: string; readonly commit: string } | undefined;
}
