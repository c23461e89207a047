import type { FileFinding, Grant, ProjectOptions } from "@brunchkit/project/internal";
import type { Bite, TestId } from "@brunchkit/verdict/internal";
import type { GateCheck } from "@brunchkit/verifier/internal";

/** What to judge, and how strictly. */
export interface VerifyOptions extends Omit<ProjectOptions, "agent"> {
  /** A branch, a tag or a commit. `HEAD` by default. */
  readonly ref?: string | undefined;
  /** What it is to be merged into. The default branch by default. */
  readonly base?: string | undefined;
  /** The share of mutants, in percent, that tests must kill. 60 by default. */
  readonly minKilled?: number | undefined;
  /** Files and folders, from the repository's root, in which a test or a check is weakened on purpose. */
  readonly allow?: readonly string[] | undefined;
  /** Shown what the base's `brunch.yaml` asks for that the user has yet to see. Without a yes, nothing is run. */
  readonly approve?: ((grants: readonly Grant[]) => boolean | Promise<boolean>) | undefined;
  /** Told what is being done. */
  readonly onNews?: ((text: string) => void) | undefined;
}

/** The verdict on a commit. */
export interface Verification {
  /** No finding is an error. */
  readonly ok: boolean;
  /** The merge base. */
  readonly base: string;
  readonly commit: string;
  /** Errors first. Their paths are from the repository's root. */
  readonly findings: readonly FileFinding[];
  readonly red: Red;
  /** `by` says which tests were run on them. It is null if none was, for there is no code or the tests fail. */
  readonly mutants: Pick<Bite, "tried" | "killed" | "survived"> & { readonly by: "suite" | "changed-tests" | null };
  /** Null if the commit could not be set up, built or tested. */
  readonly checks: {
    readonly passed: number;
    readonly oldFailures: number;
    readonly gates: readonly Pick<GateCheck, "name" | "status">[];
  } | null;
  /** All of that, as short Markdown. */
  readonly summary: string;
}

/** What the commit's tests do without its code. */
export interface Red {
  /** `does-not-load` is weaker evidence than `fails`. `not-run` is for tests that fail with the code too. */
  readonly status: "fails" | "does-not-load" | "passes" | "no-code" | "no-tests" | "not-run";
  readonly failing: readonly TestId[];
}
