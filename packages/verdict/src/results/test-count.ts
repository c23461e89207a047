/** A suite's passing tests before a transformation and after it. */
export interface TestCount {
  readonly before: number;
  readonly after: number;
  /** The passing tests whose names are gone, and those whose names are new: the first hundred of each. */
  readonly gone: readonly string[];
  readonly added: readonly string[];
}
