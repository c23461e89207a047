/** A git hook of the repository's, or a tool that does the work of one. */
export interface Hook {
  readonly name: string;
  /** For `sh -e`, at the repository's root. A `commit-msg` hook gets the path of the message as `$1`. */
  readonly script: string;
  /** The file that declares it, which is `$0` to the script. */
  readonly source: string;
  /** What a person would type to run it, where that is not the script. */
  readonly typed?: string;
}

/** The hooks of git's that Brunch runs. */
export type Stage = "commit-msg" | "pre-commit";
