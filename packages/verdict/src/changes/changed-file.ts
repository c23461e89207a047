/** One path of a change manifest. */
export interface ChangedFile {
  readonly path: string;
  readonly kind: "added" | "modified" | "deleted";
  /** What is at the path after the change or, for a deletion, what was. A submodule on either side is a `gitlink`. */
  readonly type: "file" | "symlink" | "gitlink";
  /** The text on each side, given for manifests and for files that may hold conflict markers. */
  readonly before?: string | undefined;
  readonly after?: string | undefined;
}

/** A change that is refused. */
export interface Violation {
  readonly path: string;
  readonly message: string;
}

/** A file that a change renames, whether or not it also edits it. */
export interface Move {
  readonly from: string;
  readonly to: string;
}

/** A writer's declared change to an old test, a snapshot or a runner's configuration. */
export interface Amendment {
  readonly path: string;
  readonly reason: string;
}
