/** Numbers from 0 up to 1, the same for the same whole-number keys: a Weyl sequence through MurmurHash3's finaliser. */
export function createRandom(...keys: readonly number[]): () => number {
  let state = keys.reduce((hash, key) => mix(mix(hash + key) + Math.floor(key / 2 ** 32)), 1);
  return () => mix((state = (state + 0x9e3779b9) | 0)) / 2 ** 32;
}

function mix(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) >>> 0;
}
