import type { TestRun } from "@brunchkit/toolchain-profiles/internal";
import { keyOf } from "./problem.js";

/** A mutant that every test let through. */
export interface Survivor {
  readonly file: string;
  readonly line: number;
  readonly change: string;
}

/** What came of running some tests against mutants of a change. */
export interface Bite {
  /** How many mutants the changed lines have. There may be runs for only some. */
  readonly possible: number;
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

/** What the tests made of one mutant. It is `invalid` if it did not compile or load, which shows nothing either way. */
export type Fate = "killed" | "survived" | "invalid";

/** Compares a run on a mutant with one on the code as it is. Only a test that passes there can kill. */
export function fateOf(sound: TestRun, mutated: TestRun): Fate {
  const passing = sound.tests.filter(({ status }) => status === "passed");
  const passingKeys = new Set(passing.map(keyOf));
  const now = mutated.tests.filter((test) => passingKeys.has(keyOf(test)));
  if (now.some(({ status }) => status === "failed")) return "killed";

  const wasFaulty = new Set(sound.faults.map(({ file }) => file));
  const faults = mutated.faults.filter(({ file }) => !wasFaulty.has(file));
  if (faults.some(({ kind }) => kind !== "crash")) return "invalid";
  // A test's name may be made from what the code gives, and so be new.
  const known = new Set(sound.tests.map(keyOf));
  const isRenamed = now.length < passing.length;
  if (isRenamed && mutated.tests.some((test) => test.status === "failed" && !known.has(keyOf(test)))) return "killed";
  const brokeOff = faults.length > 0 || (sound.complete && !mutated.complete);
  if (!brokeOff) return "survived";
  // With no test run and no file to blame, it is the compiler or the runner that gave up.
  return now.length > 0 || faults.some(({ file }) => file !== "") ? "killed" : "invalid";
}
