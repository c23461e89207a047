import { stripVTControlCharacters } from "node:util";

/** The two joiners stay, since Persian, Indic scripts and emoji are spelled with them. */
const UNSEEN = /(?![\n\t\u200c\u200d])[\p{Cc}\p{Cs}\p{Default_Ignorable_Code_Point}]/gu;

/** A text without colours, control characters, or characters that take no room and can hide or reorder words. */
export const plainText = (text: string): string =>
  stripVTControlCharacters(text)
    .replace(/\r\n?|[\u2028\u2029]/g, "\n")
    .replace(UNSEEN, "");

/** A name or a title, on one line. */
export const plainLine = (text: string): string => plainText(text.slice(0, 500)).replace(/\s+/g, " ").trim();

/** The start of a text, which says so if there was more. */
export const cutTo = (text: string, most: number): string =>
  text.length <= most ? text : `${plainText(text.slice(0, most))}\n[… ${text.length - most} more characters]`;

/** Marks every line as someone's words, so that none can pass for the heading of another person's. */
export const quoted = (text: string): string => text.replace(/^/gm, "> ").replace(/^> $/gm, ">");

/** As many of the parts as fit in a length, in their order. */
export function thoseThatFit(parts: readonly string[], most: number): string[] {
  let room = most;
  return parts.filter((part) => {
    const fits = part.length <= room;
    if (fits) room -= part.length;
    return fits;
  });
}
