import type { Marking } from "../net.js";

/** A condition on a marking: these places together hold exactly this many tokens. */
export interface TokenSum {
  readonly places: readonly string[];
  readonly tokens: number;
}

export const meetsAll = (marking: Marking, sums: readonly TokenSum[]): boolean =>
  sums.every(({ places, tokens }) => places.reduce((sum, place) => sum + (marking.get(place) ?? 0), 0) === tokens);
