/** A mutant that every test let through. */
export interface Survivor {
  readonly file: string;
  readonly line: number;
  readonly change: string;
}

/** What came of running some tests against mutants of a change. */
export interface Bite {
  /** The mutants that were killed or survived. One that did not compile or load is neither, and is not counted. */
  readonly tried: number;
  readonly killed: number;
  readonly survived: readonly Survivor[];
  /** The changed files that none of the tests loads. Their mutants count only if no changed file is loaded. */
  readonly unloaded: readonly string[];
  /** What was not mutated, or not to the end, and why: a sentence each. */
  readonly leftOut: readonly string[];
  /** How many times the tests were run for this. */
  readonly runs: number;
}

/** The share of mutants, in percent, that tests are expected to kill. */
export const MIN_KILLED = 60;

/** Whether tests kill enough. With nothing to mutate there is nothing to ask of them. */
export function judgeBite(
  { tried, killed }: Pick<Bite, "tried" | "killed">,
  minKilled = MIN_KILLED,
): "enough" | "too-few" | "none" {
  if (killed * 100 >= tried * minKilled) return "enough";
  return killed === 0 ? "none" : "too-few";
}
