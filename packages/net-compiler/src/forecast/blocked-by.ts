import type { Unit } from "../units.js";

/** Units are counted 32 × this many at a time, which keeps memory linear where whole sets would be quadratic. */
const WORDS = 32;

/** For each slice, how many slices wait for it, directly or not; the most first. Units must be in dependency order. */
export function blockedBy(units: readonly Unit[]): { slice: string; blocked: number }[] {
  const indexOf = new Map(units.map(({ id }, index) => [id, index]));
  const needs = units.map(({ waitsFor }) => waitsFor.map((id) => indexOf.get(id) ?? 0));
  const counts = units.map(() => 0);
  const behind = new Int32Array(units.length * WORDS);
  for (let first = 0; first < units.length; first += 32 * WORDS) {
    behind.fill(0);
    for (let index = Math.min(units.length, first + 32 * WORDS) - 1; index >= 0; index -= 1) {
      const own = index * WORDS;
      let count = counts[index] as number;
      for (let word = 0; word < WORDS; word += 1) count += bitsIn(behind[own + word] as number);
      counts[index] = count;
      if (index >= first && units[index]?.kind === "slice") {
        (behind[own + ((index - first) >> 5)] as number) |= 1 << (index - first);
      }
      for (const need of needs[index] ?? []) {
        for (let word = 0; word < WORDS; word += 1)
          (behind[need * WORDS + word] as number) |= behind[own + word] as number;
      }
    }
  }
  return units
    .flatMap(({ id, kind }, index) => (kind === "slice" ? [{ slice: id, blocked: counts[index] as number }] : []))
    .sort((a, b) => b.blocked - a.blocked);
}

function bitsIn(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}
