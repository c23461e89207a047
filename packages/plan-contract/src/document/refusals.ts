import type { Finding } from "../finding.js";
import { PLAN_LIMITS } from "../limits.js";
import { count, printable } from "../wording/quote.js";

/** An error that has yet to be given its place. */
export const refusal = (code: string, message: string, hint: string): Finding => ({
  code,
  severity: "error",
  message,
  hint,
});

export const tooDeep = refusal(
  "too-deep",
  `Lists and mappings are nested more than ${PLAN_LIMITS.depth} levels deep.`,
  "Look for brackets that are never closed, or indentation that keeps growing.",
);

export const tooMany = (limit: number, things: string): Finding =>
  refusal(
    "too-large",
    `The document holds more than ${count(limit)} ${things}.`,
    "Check that this is the right file, or split it into smaller ones.",
  );

export const unsafeInteger = (source: string): Finding =>
  refusal(
    "unsafe-integer",
    `The integer ${printable(source)} is too large to be read exactly.`,
    `Put it in quotes if it is text; a number must be within ±${count(Number.MAX_SAFE_INTEGER)}.`,
  );

const INTEGER = /^(?:[-+]?\d+|0x[\da-fA-F]+|0o[0-7]+)$/;

export const isUnsafeInteger = (value: number, source: string): boolean =>
  !Number.isSafeInteger(value) && INTEGER.test(source);
