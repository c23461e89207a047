import { applyMutant, type Mutant, orderMutants } from "@brunchkit/mutation";
import type { Bite, Fate } from "@brunchkit/verdict/internal";
import * as Effect from "effect/Effect";
import type { ChangedSource, ChangedSources } from "./changed-sources.js";

/** What mutants are tried with, and within what limits. */
export interface Trials<E, R> {
  /** Runs the tests with these files, path to text, in place of the commit's. */
  readonly attempt: (files: Readonly<Record<string, string>>) => Effect.Effect<Fate, E, R>;
  readonly maxRuns: number;
  readonly hasTime: Effect.Effect<boolean>;
  readonly seed: string;
  /** All that is asked is whether the tests kill any. */
  readonly untilKill: boolean;
}

/** After this many survivors and no kill, whole bodies go first: they are the easiest to kill. */
const SURVIVORS_BEFORE_BODIES = 3;

/** Spends some runs of the tests on a change's mutants, and on finding out which of its files the tests load at all. */
export function tryMutants<E, R>(changed: ChangedSources, trials: Trials<E, R>): Effect.Effect<Bite, E, R> {
  return Effect.gen(function* () {
    const { maxRuns, seed, untilKill } = trials;
    const byFile = new Map(changed.sources.map((source) => [source.file, source]));
    const all = changed.sources.flatMap(({ mutants }) => mutants);
    const leftOut = [...changed.leftOut];
    const loaded = new Set<string>();
    const unloaded = new Set<string>();
    const survivors: Mutant[] = [];
    let waiting = orderMutants(all, seed);
    let killed = 0;
    let runs = 0;
    const attempt: typeof trials.attempt = (files) => {
      runs += 1;
      return trials.attempt(files);
    };
    const loadsAny = (sources: readonly ChangedSource[]): Effect.Effect<boolean, E, R> =>
      Effect.map(
        attempt(Object.fromEntries(sources.map(({ file, tripwire }) => [file, tripwire]))),
        (fate) => fate !== "survived",
      );

    while (!(untilKill && killed > 0)) {
      // A survivor in a file that is not known to be loaded takes a second run, to find that out.
      waiting = waiting.filter(({ file }) => !unloaded.has(file) && runs + (loaded.has(file) ? 1 : 2) <= maxRuns);
      const wantsBody = killed === 0 && survivors.length >= SURVIVORS_BEFORE_BODIES;
      const mutant = (wantsBody ? waiting.find(({ kind }) => kind === "body") : undefined) ?? waiting[0];
      const source = mutant && byFile.get(mutant.file);
      if (!source) break;
      if (!(yield* trials.hasTime)) {
        leftOut.push("Mutation stopped early, at the time limit of `timeouts.tests`.");
        break;
      }
      waiting = waiting.filter((other) => other !== mutant);
      const fate = yield* attempt({ [source.file]: applyMutant(source.text, mutant) });
      if (fate === "killed") killed += 1;
      if (fate === "survived") survivors.push(mutant);
      const isLoaded = fate !== "survived" || loaded.has(source.file) || (yield* loadsAny([source]));
      (isLoaded ? loaded : unloaded).add(source.file);
    }

    // Tests that load nothing of a change show nothing of it. A file that was left out may be what they load.
    const others = changed.sources.filter(({ file }) => !unloaded.has(file));
    const loadsNothing =
      loaded.size === 0 &&
      unloaded.size > 0 &&
      changed.leftOut.length === 0 &&
      (others.length === 0 || (runs < maxRuns && !(yield* loadsAny(others))));
    const survived = survivors
      .filter(({ file }) => loadsNothing || loaded.has(file))
      .sort((one, other) => (one.file === other.file ? one.line - other.line : one.file < other.file ? -1 : 1))
      .map(({ file, line, change }) => ({ file, line, change }));
    return {
      possible: all.length,
      tried: killed + survived.length,
      killed,
      survived,
      unloaded: [...unloaded].sort(),
      leftOut,
      runs,
    };
  });
}
