import { quote, withCommas } from "@brunchkit/documents/internal";
import type { RuleContext } from "../rules/rule.js";

/** One aspect of a plan's shape. */
export type Measure = (context: Pick<RuleContext, "plan" | "sliceIds" | "epicIds" | "graph">) => Reading;

interface Reading {
  /** From 0 to 1, where 1 leaves nothing to improve. */
  readonly value: number;
  readonly note: string;
  /** Set for a fault that no merit elsewhere makes up for. */
  readonly rejects?: boolean;
}

const NAMED = 3;

/** A share, of which having nothing to get wrong is the whole. */
export const share = (part: number, whole: number): number => (whole === 0 ? 1 : part / whole);

/** A sentence that names the first few culprits, or nothing if there are none. */
export function naming(what: string, culprits: readonly string[]): string {
  if (culprits.length === 0) return "";
  const more = culprits.length > NAMED ? ` and ${withCommas(culprits.length - NAMED)} more` : "";
  return `${what}: ${culprits.slice(0, NAMED).map(quote).join(", ")}${more}.`;
}

export const sentences = (...all: readonly string[]): string => all.filter((each) => each !== "").join(" ");

export const idsOf = (items: readonly { readonly id: string }[]): string[] => items.map(({ id }) => id);
