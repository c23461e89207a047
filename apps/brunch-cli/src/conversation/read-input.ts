/** What a person typed. */
export type Input =
  | { readonly kind: "empty" }
  | { readonly kind: "command"; readonly name: string; readonly number?: number }
  | { readonly kind: "words"; readonly text: string };

/** A command stands alone or before a number, so "/health must answer in 50 ms" is words. The end of the input is /quit. */
export function readInput(line: string | undefined): Input {
  const text = line?.trim() ?? "/quit";
  if (text === "") return { kind: "empty" };
  const [, name, number] = /^\/([a-z-]+|\?)(?: +(\d+))?$/i.exec(text) ?? [];
  if (name === undefined) return { kind: "words", text };
  const known = ALIASES.get(name.toLowerCase()) ?? name.toLowerCase();
  return { kind: "command", name: known, ...(number !== undefined && { number: Number(number) }) };
}

const ALIASES = new Map([
  ["?", "help"],
  ["exit", "quit"],
  ["q", "quit"],
]);

/** `2`, or `2: and some words`. Neither "2 weeks", "2:30" nor a numbered list picks anything. */
export function readChoice(text: string): { readonly option: number; readonly text: string } | undefined {
  const [, number, words = ""] = /^(\d+)(?::(?:\s+([^]*))?)?$/.exec(text) ?? [];
  return number === undefined || /\n\s*\d+:/.test(words) ? undefined : { option: Number(number), text: words };
}

/** What is said of a review, in order. A line that starts with a code and a colon begins a comment; words before any are the note. */
export function readComments(text: string): { readonly code: string | undefined; readonly text: string }[] {
  return text.split(/\n(?=\s*#?[a-z]{1,3}\d+ ?:)/i).map((part) => {
    const [, code, comment = part] = /^\s*#?([a-z]{1,3}\d+) ?:([^]*)$/i.exec(part) ?? [];
    return { code: code?.toUpperCase(), text: comment.trim() };
  });
}

export const isYes = (text: string): boolean => /^(y|yes|accept)[.!]?$/i.test(text);
export const isNo = (text: string): boolean => /^(n|no)[.!]?$/i.test(text);
export const asksToSpeedUp = (text: string): boolean => /^(please,? )?speed (this|it) up(,? please)?[.!]*$/i.test(text);
