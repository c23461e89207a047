/** The largest plan that is read: its size in bytes, its levels of nesting and its number of slices. */
export const PLAN_LIMITS: { readonly bytes: number; readonly depth: number; readonly slices: number } = Object.freeze({
  bytes: 32 * 1024 * 1024,
  depth: 50,
  slices: 50_000,
});

/**
 * Memory goes by the count of values and tokens, not by bytes: 32 MiB of `0,` would exhaust the heap.
 * A small slice is 12 values, or about 60 YAML tokens.
 */
export const MAX_VALUES = 2_000_000;
export const MAX_YAML_TOKENS = 8_000_000;

/** How many findings of one kind are listed. */
export const MAX_FINDINGS = 100;
