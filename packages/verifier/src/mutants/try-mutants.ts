import { applyMutant, type Mutant, orderMutants } from "@brunchkit/mutation";
import type { Bite, Fate } from "@brunchkit/verdict/internal";
import * as Effect from "effect/Effect";
import { BROKEN } from "../proof/planted-failure.js";
import type { ChangedSources } from "./changed-sources.js";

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
    const kills: Mutant[] = [];
    let waiting = orderMutants(all, seed);
    let runs = 0;
    const attempt: typeof trials.attempt = (files) => {
      runs += 1;
      return trials.attempt(files);
    };
    const tryOne = (mutant: Mutant): Effect.Effect<Fate, E, R> =>
      attempt({ [mutant.file]: applyMutant(byFile.get(mutant.file)?.text ?? "", mutant) });
    const isTripped = (files: Readonly<Record<string, string>>): Effect.Effect<boolean, E, R> =>
      Effect.map(attempt(files), (fate) => fate !== "survived");

    while (!(untilKill && kills.length > 0)) {
      // One run is kept for either question below. A survivor in a file that is not known to be loaded takes two.
      const left = maxRuns - runs - (kills.length > 1 ? 0 : 1);
      waiting = waiting.filter(({ file }) => !unloaded.has(file) && (loaded.has(file) ? 1 : 2) <= left);
      const wantsBody = kills.length === 0 && survivors.length >= SURVIVORS_BEFORE_BODIES;
      const mutant = (wantsBody ? waiting.find(({ kind }) => kind === "body") : undefined) ?? waiting[0];
      if (!mutant) break;
      if (!(yield* trials.hasTime)) {
        leftOut.push("Mutation stopped early, at the time limit of `timeouts.tests`.");
        break;
      }
      waiting = waiting.filter((other) => other !== mutant);
      const { file } = mutant;
      const fate = yield* tryOne(mutant);
      if (fate === "killed") kills.push(mutant);
      if (fate === "survived") survivors.push(mutant);
      const tripwire = { [file]: byFile.get(file)?.tripwire ?? BROKEN };
      const isLoaded = fate !== "survived" || loaded.has(file) || (yield* isTripped(tripwire));
      (isLoaded ? loaded : unloaded).add(file);
    }

    // A lone kill is all that stands between these tests and a halt, and a flaky test or a busy machine could have made it.
    const [lone] = kills.length === 1 && survivors.length > 0 ? kills : [];
    if (lone && (yield* tryOne(lone)) === "survived") survivors.push(...kills.splice(0));

    // Tests that load nothing of a change show nothing of it. But they may load a file that was not tried.
    const untried = [
      ...changed.unmutated.map((file) => [file, BROKEN] as const),
      ...changed.sources
        .filter(({ file }) => !unloaded.has(file))
        .map(({ file, tripwire }) => [file, tripwire] as const),
    ];
    const loadsNothing =
      loaded.size === 0 &&
      unloaded.size > 0 &&
      !(untried.length > 0 && (yield* isTripped(Object.fromEntries(untried))));
    const killed = kills.length;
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
