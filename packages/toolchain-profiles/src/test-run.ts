/** What a runner's report says about one invocation, or several joined. */
export interface TestRun {
  /** The report was there, it parsed, and it shows that the runner reached its end. */
  readonly complete: boolean;
  /** The runner exited with 0. */
  readonly exitedClean: boolean;
  readonly tests: readonly TestCase[];
  readonly faults: readonly Fault[];
}

/** One real test. A runner's placeholder for an empty or exited file, or for a group, is never one. */
export interface TestCase {
  /** The test's file, relative to the repository root. */
  readonly file: string;
  /** Groups and title joined by " › ". Unique within the file: a repeated name gets " #2", " #3". */
  readonly name: string;
  readonly status: "passed" | "failed" | "skipped";
  readonly message?: string;
}

/** A failure outside any test. */
export interface Fault {
  /** Relative to the repository root, or "" when no file is to blame. */
  readonly file: string;
  /**
   * `syntax`: the test file itself is unsound, so that no code could make it pass: it does not parse, or the runner
   * refuses it for holding no test or using `only`. `load`: it parses, and fails to load or compile.
   * `crash`: anything else, such as an early exit, a failed hook or an unhandled error.
   */
  readonly kind: "syntax" | "load" | "crash";
  readonly message: string;
}
