import { leadingId } from "../document/source-ids.js";
import type { Block } from "./block.js";

const BULLET = /^(?:[•◦▪‣●○■・·]\s*|[-*+–]\s+|(?=\[[ xX~]\]\s))/;
const NUMBER = /^(\d{1,3}(?:\.\d{1,3}[a-z]?){1,3})\.?\s+(?!\p{Ll})|^(\d{1,3}[a-z]?)(?:[.)]\s+|[、．）]\s*)/u;
const FIELD = /^(?:\*\*|__)[^*_]{1,60}(?:[:：](?:\*\*|__)|(?:\*\*|__) ?[:：])|^[_*][^*_\s][^*_:：]{0,30}[:：]/;
const PLAIN_FIELD = /^\p{Lu}[\p{L} -]{1,30}:$|^(?:Acceptance criteria|Out of scope|Non-goals?|Requirements|Status):/iu;
const BOLD = /^(\*\*|__)(?:(?!\1).){1,160}\1\s?[:：]?$/;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}、。ー]/u;

export const isField = (text: string): boolean => FIELD.test(text);
export const isBold = (text: string): boolean => BOLD.test(text);
export const endsInColon = (text: string): boolean => /[:：][*_]{0,2}$/.test(text.slice(-3));

/** What stands between two lines once they are joined: Chinese and Japanese wrap with no space. */
export const gap = (before: string, after: string): string =>
  UNSPACED.test(before.slice(-1)) && UNSPACED.test(after.slice(0, 1)) ? "" : " ";

/**
 * Splits a paragraph where a line starts something of its own (a field, an id, a bullet that Markdown does not know),
 * and joins the lines that are merely wrapped.
 */
export function piecesOf(content: string, firstLine: number): Block[] {
  const pieces: Block[] = [];
  let opener = "";
  let previous = "";
  for (const [index, raw] of content.split("\n").entries()) {
    const text = raw.trim();
    const line = firstLine + index;
    const last = pieces.at(-1);
    if (last && !startsAPiece(text, last, opener, previous)) {
      last.text += gap(previous, text) + text;
      last.end = line;
    } else {
      pieces.push(pieceOf(text, line));
      opener = text;
    }
    previous = text;
  }
  return pieces;
}

function startsAPiece(text: string, last: Block, opener: string, previous: string): boolean {
  if (last.type === "heading" || BULLET.test(text) || FIELD.test(text) || /^#{2,6}\p{L}/u.test(text)) return true;
  if (PLAIN_FIELD.test(text) && /^\p{Lu}/u.test(text)) return true;
  const afterLabel = endsInColon(previous) || (previous === opener && isBold(opener));
  if (NUMBER.test(text)) return afterLabel || last.number !== undefined;
  const id = leadingId(text);
  if (id)
    return id.mark === "colon" || ((afterLabel || leadingId(opener) !== undefined) && !/^[\p{Ll},]/u.test(id.rest));
  return isBold(text) && !/\p{Ll}$/u.test(previous.slice(-1));
}

function pieceOf(text: string, line: number): Block {
  const piece = { line, end: line, children: [] };
  const hashes = /^#{2,6}(?=\p{L})/u.exec(text)?.[0].length;
  if (hashes) return { type: "heading", text: text.slice(hashes), level: hashes, ...piece };
  const marker = BULLET.exec(text) ?? NUMBER.exec(text);
  if (!marker) return { type: "paragraph", text, ...piece };
  return { type: "bullet", text: text.slice(marker[0].length), number: marker[1] ?? marker[2], ...piece };
}
