import type { Move } from "./moves.js";

const LONGEST_PUMP = 10_000;

/**
 * Places that are certainly unbounded, given a firing sequence, last move first. If some end of the sequence leaves no
 * place poorer, it can be repeated for ever, and each place that it leaves richer has no bound.
 */
export function pumpedPlaces(backwards: Iterable<number>, moves: readonly Move[]): number[] {
  const effect = new Map<number, bigint>();
  let poorer = 0;
  let length = 0;
  for (const number of backwards) {
    for (const { place, tokens } of moves[number]?.changes ?? []) {
      const before = effect.get(place) ?? 0n;
      const after = before + BigInt(tokens);
      effect.set(place, after);
      poorer += Number(after < 0n) - Number(before < 0n);
    }
    if (poorer === 0) return [...effect].flatMap(([place, gain]) => (gain > 0n ? [place] : [])).sort((a, b) => a - b);
    if (++length === LONGEST_PUMP) break;
  }
  return [];
}
