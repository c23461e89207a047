import type { Amount } from "./moves.js";

/** A prime, so that weights that are powers of two lose no bits; under 2^30, so that a sum stays a small integer. */
const MODULUS = 1_073_741_789;

/**
 * A linear hash of token counts. Being linear, a firing changes it by the hash of the firing's effect, and it does not
 * depend on how markings are packed.
 */
export function hashOf(amounts: readonly Amount[]): number {
  let sum = 0n;
  for (const { place, tokens } of amounts) sum += BigInt(tokens) * BigInt(scramble(place + 1) >>> 0);
  return (Number(sum % BigInt(MODULUS)) + MODULUS) % MODULUS;
}

/** Has no division, and no branch to mispredict. */
export function addHashes(a: number, b: number): number {
  const over = a + b - MODULUS;
  return over + ((over >> 31) & MODULUS);
}

/** MurmurHash3's finalizer. */
export function scramble(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}
