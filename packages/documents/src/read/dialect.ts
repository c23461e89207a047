import { type Finding, refusal } from "../finding.js";
import { withCommas, printable, quote } from "../quote.js";

/** How much one kind of file may hold, and which parts of YAML it may use. */
export interface Dialect {
  readonly bytes: number;
  /** Levels of lists and mappings. */
  readonly depth: number;
  /** Memory goes by the count of values and tokens, not by bytes: 32 MiB of `0,` would exhaust the heap. */
  readonly values: number;
  readonly yamlTokens: number;
  /** What is read here and refused elsewhere, by the code of the finding that would refuse it. */
  readonly allows: readonly (
    "yaml-anchor" | "yaml-alias" | "yaml-tag" | "yaml-directive" | "yaml-merge-key" | "unsafe-integer"
  )[];
}

/** Every value is written where it is used, and means one thing. A plan's small slice is 12 values, or 60 tokens. */
export const STRICT: Dialect = {
  bytes: 32 * 1024 * 1024,
  depth: 50,
  values: 2_000_000,
  yamlTokens: 8_000_000,
  allows: [],
};

export const tooDeep = ({ depth }: Dialect): Finding =>
  refusal(
    "too-deep",
    `Lists and mappings are nested more than ${depth} levels deep.`,
    "Look for brackets that are never closed, or indentation that keeps growing.",
  );

export const tooLarge = (message: string): Finding =>
  refusal("too-large", message, "Check that this is the right file, or split it into smaller ones.");

export const tooMany = (limit: number, things: string): Finding =>
  tooLarge(`The document holds more than ${withCommas(limit)} ${things}.`);

export const duplicateKey = (key: string, firstLine: number): Finding =>
  refusal(
    "duplicate-key",
    `Duplicate key ${quote(key)}: it is already set on line ${firstLine}.`,
    'Keep one of the two. If a new list item starts here, it needs a "- ".',
  );

const INTEGER = /^(?:[-+]?\d+|0x[\da-fA-F]+|0o[0-7]+)$/;

/** Refuses a value that was typed as an integer and is too large for a number to hold. */
export function unsafeInteger(value: unknown, source: string, { allows }: Dialect): Finding | undefined {
  if (typeof value !== "number" || Number.isSafeInteger(value) || !INTEGER.test(source)) return undefined;
  if (allows.includes("unsafe-integer")) return undefined;
  return refusal(
    "unsafe-integer",
    `The integer ${printable(source)} is too large to be read exactly.`,
    `Put it in quotes if it is text; a number must be within ±${withCommas(Number.MAX_SAFE_INTEGER)}.`,
  );
}
