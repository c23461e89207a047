/** The largest spec that is read: its bytes in all, its number of files, and its levels of folders or of nesting. */
export const SPEC_LIMITS: { readonly bytes: number; readonly files: number; readonly depth: number } = Object.freeze({
  bytes: 8 * 1024 * 1024,
  files: 1000,
  depth: 32,
});

/** Memory goes by the count of things, not by bytes: 8 MiB of `- a` or `0,` would exhaust the heap. */
export const MAX_LINES = 500_000;
export const MAX_TOKENS = 1_500_000;

/** A few bytes, such as `FR-1 to FR-9999`, can stand for many links. */
export const MAX_LINKS = 1_000_000;

/** How many findings of one code are listed. */
export const MAX_FINDINGS = 50;
