import type { DocumentPath } from "./finding.js";

const MAX_QUOTED = 120;
const INVISIBLE = /(?! )[\p{Cc}\p{Cs}\p{Z}\p{Default_Ignorable_Code_Point}]/gu;

/** Someone's text, made short, visible and safe to print on a terminal. */
export const quote = (text: string): string => `"${printable(text)}"`;

/** As `quote`, without the quotation marks. */
export function printable(text: string, maxLength = MAX_QUOTED): string {
  const short = text.length > maxLength ? `${text.slice(0, maxLength)}…` : text;
  return short.replace(INVISIBLE, (character) => {
    if (character === "\n") return "\\n";
    if (character === "\t") return "\\t";
    return `\\u{${(character.codePointAt(0) ?? 0).toString(16)}}`;
  });
}

/** A path as a reader would write it: `slices[2].depends_on`. */
export function pathName(path: DocumentPath): string {
  if (path.length === 0) return "the document";
  return path
    .map((step, index) => (typeof step === "number" ? `[${step}]` : `${index > 0 ? "." : ""}${printable(step)}`))
    .join("");
}

/** A count with thousands separators, the same in every locale. */
export const withCommas = (amount: number): string => String(amount).replace(/\B(?=(\d{3})+$)/g, ",");
