import type { IdIndex } from "../document/mentions.js";
import { RANGE } from "../document/source-ids.js";
import { REQUIREMENT_WORDS } from "../document/vocabulary.js";
import type { Entry } from "../draft.js";

/** A word for "Requirements" before a colon or a number; or an italic field of numbers, whatever its label. */
const CITATION = new RegExp(
  String.raw`(?:${REQUIREMENT_WORDS}|wymagania|требования|requisiti)(?:e?s|en)?[*_]{0,2}(?: ?[:：]([^_\n]{0,400})| ?(\d[\d.,、 ~–-]{0,400}))` +
    String.raw`|^_(?!depend|boundary|leverage|design|block|estimat|propert|prompt|依存|依赖)[\p{L} ]{1,30}[:：] ?(\d+\.\d[\d.,、 ~–-]{0,400})_$`,
  "gimu",
);
const NUMBER = String.raw`\d{1,6}(?:\.(?:\d{1,4}[a-z]?|[x*]))*`;
const CITED = new RegExp(String.raw`(?<![\w.-])(?:R|Req\.? ?)?(${NUMBER})(?:${RANGE}(${NUMBER}))?(?![A-Za-z\d])`, "g");

/** What a task cites by number, as in `_Requirements: 1.2, 2.1-2.4, 3_`, and the numbers that name nothing. */
export function citedByNumber(text: string, ids: IdIndex): { entries: Entry[]; unknown: string[] } {
  const entries: (readonly Entry[])[] = [];
  const unknown: string[] = [];
  for (const match of text.matchAll(CITATION)) {
    const citation = (match[1] ?? match[2] ?? match[3] ?? "").replace(/\([^()]*\)/g, "");
    // In "all 5 requirements", a whole number is no citation.
    const isList = !/\p{L}{4}/u.test(citation.replace(/requirements?|through/gi, ""));
    for (const [, written = "", last] of citation.matchAll(CITED)) {
      if (!isList && !written.includes(".")) continue;
      const first = written.replace(/\.[x*]$/, "");
      const found = last === undefined ? ids.get(first) : ids.between(first, endOfRange(first, last));
      if (found.length === 0) unknown.push(first);
      entries.push(found);
    }
  }
  return { entries: entries.flat(), unknown };
}

/** `2.1-4` ends at 2.4. */
const endOfRange = (first: string, last: string): string =>
  first.includes(".") && !last.includes(".") ? first.replace(/[^.]+$/, last) : last;

const TASK_ID = String.raw`(?:T-?\d{1,6}[a-z]?(?:\.\d{1,3})?|\d{1,4}(?:\.\d{1,4}){0,3})`;
const DEPENDENCIES = new RegExp(
  String.raw`(?<![a-z])(?:depends on:?|(?:depends|dependencies|blocked by)[*_]{0,2}:)[*_ ]{0,4}((?:(?:tasks? )?${TASK_ID}(?![A-Za-z\d])(?:${RANGE}|,? and |, ?| ?[&+/] ?)?){1,100})`,
  "gi",
);
const DEPENDENCY = new RegExp(`(${TASK_ID})(?:${RANGE}(${TASK_ID}))?`, "gi");

/** The tasks that a task says it depends on, each as the two ends of a range. */
export const dependenciesIn = (text: string): (readonly [string, string])[] =>
  [...text.matchAll(DEPENDENCIES)].flatMap(([, list = ""]) =>
    [...list.matchAll(DEPENDENCY)].map(([, first = "", last = first]) => [first, last] as const),
  );
