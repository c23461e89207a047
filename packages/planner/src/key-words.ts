import type { Item } from "@brunchkit/intent-graph";
import { slugOf } from "./outline/normalise.js";

const MAX_WORDS = 3;
const FILLER = new Set(
  "a able all allow allows an and are as at be by can each for from in is its let my of on or our provide should shall must support system that the their to user users when will with".split(
    " ",
  ),
);
/** Who wants it, or what must do it, is much the same in every requirement. */
const PREAMBLE = /^.*?\b(?:(?:i|we) (?:want|need|would like)|must|shall|should)\b(?! not\b)/i;
/** The headings that a bullet was under, which its reader put in front of it. */
const HEADINGS = /^[^:\n]{1,250}: /;

/** An id for each requirement's slice, by its code: the code, and the words that tell it from the others. */
export function sliceIds(requirements: readonly Item[]): Map<string, string> {
  const counts = new Map<string, number>();
  const headingsOf = (content: string): string => HEADINGS.exec(content)?.[0] ?? "";
  for (const { content } of requirements) counts.set(headingsOf(content), (counts.get(headingsOf(content)) ?? 0) + 1);
  return new Map(
    requirements.map(({ code, content }) => {
      const headings = headingsOf(content);
      const own = (counts.get(headings) ?? 0) > 1 ? content.slice(headings.length) : content;
      return [code, slugOf(`${code} ${keyWords(own) || keyWords(headings)}`)];
    }),
  );
}

/** The first few words of a text's first line that say what it is about, as a slug. */
export function keyWords(text: string): string {
  const [line = ""] = text.trim().slice(0, 400).split("\n");
  const words = (part: string): string[] =>
    slugOf(part.replace(/['’]s\b/g, "").replace(/^[\s\d.)*_-]+/, ""))
      .split("-")
      .filter((word) => word !== "" && !FILLER.has(word));
  const own = words(line.replace(PREAMBLE, "").replace(/\bso that\b.*/i, ""));
  return (own.length > 0 ? own : words(line)).slice(0, MAX_WORDS).join("-");
}
