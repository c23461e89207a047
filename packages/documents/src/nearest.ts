import { distance } from "fastest-levenshtein";
import { quote } from "./quote.js";

const MAX_COMPARED = 200;

/** The candidate that `word` is most likely a slip for, if any is close. */
export function nearest(word: string, candidates: Iterable<string>): string | undefined {
  if (word.length > MAX_COMPARED) return undefined;
  const typed = word.toLowerCase().normalize();
  let best: string | undefined;
  let bound = Math.min(Math.max(2, Math.ceil(typed.length * 0.4)), Math.max(1, typed.length - 1)) + 1;
  let completion: string | undefined;
  for (const candidate of candidates) {
    if (candidate === "" || candidate.length > MAX_COMPARED) continue;
    const known = candidate.toLowerCase();
    if (typed.length >= 3 && known.startsWith(typed)) completion ??= candidate;
    if (Math.abs(known.length - typed.length) >= bound) continue;
    const edits = distance(typed, known);
    // Replacing every character is not a slip.
    if (edits < bound && edits < Math.max(typed.length, known.length)) {
      best = candidate;
      bound = edits;
    }
  }
  return best ?? completion;
}

/** The opening of a hint, with its trailing space; empty when there is nothing to suggest. */
export const didYouMean = (suggestion: string | undefined): string =>
  suggestion === undefined ? "" : `Did you mean ${quote(suggestion)}? `;
