import { languageOf } from "@brunchkit/verdict/internal";
import { diffArrays } from "diff";
import type { FilePatch } from "./diff-with-moves.js";

/** Some text, and what stands in its place. */
export interface Replacement {
  readonly from: string;
  readonly to: string;
}

/** One place at which a line changed. */
export interface Edit {
  /** The ways to say it. Where no word is replaced by another, it is said with the word before it, or the word after. */
  readonly spellings: readonly Replacement[];
  /** The line, before and after. */
  readonly line: Replacement;
}

/** A hunk of a patch. It has `edits` only if they account for all that it changes. */
export interface Hunk {
  readonly text: string;
  readonly edits: readonly Edit[] | undefined;
}

/** A file's patch in hunks. It has none if the file is new, gone or binary, or its mode or type changed. */
export function hunksOf({ path, text }: FilePatch): { header: string; hunks: Hunk[] | undefined } {
  const [header = "", ...hunks] = text.split(/(?<=\n)(?=@@ )/);
  if (/^(?:new file|deleted file|old mode|Binary files|index \S+ 1[26]0000)/m.test(header))
    return { header, hunks: undefined };
  return { header, hunks: hunks.map((hunk) => ({ text: hunk, edits: editsInHunk(path, hunk) })) };
}

/** A text by which a replacement can be counted. */
export const keyOf = ({ from, to }: Replacement): string => `${from}\0${to}`;

const IMPORT = /^(?:import|from|use|using) |^\t(?:\w+ )?"[\w./-]+"$/;

function editsInHunk(path: string, hunk: string): Edit[] | undefined {
  const blocks = (hunk.replace(/\n\\[^\n]*/g, "").match(/(?:\n[-+][^\n]*)+/g) ?? []).map((block) => {
    const side = (sign: string): string[] =>
      block.split("\n").flatMap((line) => (line.startsWith(sign) ? line.slice(1) : []));
    return { old: side("-"), current: side("+") };
  });
  // An import with a new name is sorted to another place.
  const sorted = blocks.filter(
    ({ old, current }) => old.length !== current.length && [...old, ...current].every((line) => IMPORT.test(line)),
  );
  const imports = { old: sorted.flatMap(({ old }) => old), current: sorted.flatMap(({ current }) => current) };
  const found = [...blocks.filter((block) => !sorted.includes(block)), imports].flatMap(({ old, current }) => {
    if (old.length === current.length) return old.map((line, index) => editsBetween(line, current[index] ?? ""));
    return [mayBeWrapped(path, old, current) ? editsBetween(unwrapped(old), unwrapped(current)) : undefined];
  });
  return found.every((edits) => edits !== undefined) ? found.flat() : undefined;
}

/** A longer name makes a formatter break a line. Where a line's end or its indent can mean something, that is not assumed. */
function mayBeWrapped(path: string, old: readonly string[], current: readonly string[]): boolean {
  const language = languageOf(path);
  const shorter = Math.min(old.length, current.length);
  if (shorter === 0 || language === undefined || language === "shell") return false;
  if (old.join("").split(";").length !== current.join("").split(";").length) return false;
  return (language !== "python" || shorter === 1) && ![...old, ...current].some((line) => /\/\/|#/.test(line));
}

const unwrapped = (lines: readonly string[]): string =>
  lines
    .map((line, index) => (index === 0 ? line.trimEnd() : line.trim()))
    .join(" ")
    .replace(/,(?= [)\]}])/g, "")
    .replace(/(?<=[([]) | (?=[)\].])/g, "");

const TOKEN = /[\p{L}\p{N}_$]+(?:-\p{L}[\p{L}\p{N}_$]*)*|\s+|[^]/gu;
const WORD = /[\p{L}\p{N}_$]/u;
const MAX_LINE = 4000;
const MAX_CHANGED_TOKENS = 80;
const MAX_REPLACEMENT = 200;

/** The edits that make one line of another. Nothing, if the line was rewritten, or only its spacing changed. */
export function editsBetween(from: string, to: string): Edit[] | undefined {
  if (from.length + to.length > MAX_LINE) return undefined;
  // A formatter aligns columns again after a rename. An indent is compared as it is.
  const tokensOf = (line: string): string[] => line.replace(/(?<=\S)[ \t]+(?=\S)/g, " ").match(TOKEN) ?? [];
  const parts = diffArrays(tokensOf(from), tokensOf(to), { maxEditLength: MAX_CHANGED_TOKENS }) ?? [];
  const pieces: { from: string; to: string; same: boolean }[] = [];
  for (const { value, added, removed } of parts) {
    const text = value.join("");
    const last = pieces.at(-1);
    const piece = { from: added ? "" : text, to: removed ? "" : text, same: !added && !removed };
    if (piece.same || !last || last.same) pieces.push(piece);
    else Object.assign(last, { from: last.from + piece.from, to: last.to + piece.to });
  }
  const edits = pieces.flatMap((piece, index): Edit[] => {
    if (piece.same) return [];
    const spellings = spellingsOf(piece, pieces[index - 1]?.from ?? "", pieces[index + 1]?.from ?? "");
    return [{ spellings, line: { from, to } }];
  });
  return edits.length > 0 ? edits : undefined;
}

function spellingsOf({ from, to }: Replacement, before: string, after: string): Replacement[] {
  if (from.length + to.length > MAX_REPLACEMENT || (from + to).trim() === "") return [];
  if (WORD.test(from) && WORD.test(to)) return [{ from, to }];
  const left = before.match(TOKEN) ?? [];
  const right = after.match(TOKEN) ?? [];
  const lead = left.slice(Math.max(0, left.findLastIndex(isWord))).join("");
  const tail = right.slice(0, right.findIndex(isWord) + 1 || undefined).join("");
  return [
    { from: lead + from, to: lead + to },
    { from: from + tail, to: to + tail },
  ].filter((spelling) => spelling.from.trim() !== "");
}

const isWord = (token: string): boolean => WORD.test(token);
