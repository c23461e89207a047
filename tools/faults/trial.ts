/** What one part of the kill test is given. */
export interface Trial {
  /** The built command. */
  readonly cli: string;
  /** A folder of the part's own. */
  readonly scratch: string;
  readonly random: () => number;
  readonly tally: Tally;
}

/** Counts kills, and the rounds that came through them. */
export interface Tally {
  readonly wantsMore: () => boolean;
  /** One kill, and what it cut. */
  readonly count: (underWay: readonly string[]) => void;
  readonly endRound: () => void;
  readonly summary: () => string;
}

export function openTally(part: string, wanted: number): Tally {
  const began = Date.now();
  const hits = new Map<string, number>();
  let kills = 0;
  let rounds = 0;
  return {
    wantsMore: () => kills < wanted,
    count(underWay) {
      kills += 1;
      for (const what of underWay) hits.set(what, (hits.get(what) ?? 0) + 1);
    },
    endRound() {
      rounds += 1;
      console.log(`${part}: round ${rounds} is sound, after ${kills} kills in all.`);
    },
    summary: () =>
      [
        `${part}: ${kills} kills over ${rounds} rounds in ${Math.round((Date.now() - began) / 1000)} s. What was under way:`,
        ...[...hits].sort(([, a], [, b]) => b - a).map(([what, times]) => `${String(times).padStart(5)} ${what}`),
      ].join("\n"),
  };
}

export const oneOf = <Item>(random: () => number, items: readonly Item[]): Item =>
  items[Math.floor(random() * items.length)] as Item;
