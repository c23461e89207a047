import type { SourceFile } from "../files/source-file.js";
import { error, type Place, quote, Refusal } from "../finding.js";

/** A value of a JSON or YAML file. Every scalar is its text as written, so that `1.10` is not `1.1`; null has none. */
export interface Value {
  readonly offset: number;
  readonly text?: string;
  readonly items?: Value[];
  readonly fields?: Map<string, Value>;
}

export type PlaceAt = (offset: number) => Required<Place>;

/** A parsed file, and the means to say where in it a value is. */
export interface Data {
  readonly root: Value;
  readonly at: PlaceAt;
}

export function placesIn({ path, text }: SourceFile): PlaceAt {
  const starts = [0, ...Array.from(text().matchAll(/\n/g), ({ index }) => index + 1)];
  return (offset) => {
    let [low, high] = [0, starts.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return { file: path, line: low + 1, column: offset - (starts[low] ?? 0) + 1 };
  };
}

export const textOf = (value: Value, key: string): string => value.fields?.get(key)?.text?.trim() ?? "";

/** A field that holds one of a few known words, however it was typed. */
export const keywordOf = (value: Value, key: string): string =>
  textOf(value, key).normalize("NFKC").toLowerCase().replace(/\.$/, "");

/** A value as words: its text, or the texts in it, one to a line. */
export function wordsOf(value: Value | undefined): string {
  if (value?.fields) return [...value.fields].map(([key, each]) => `${key}: ${wordsOf(each)}`).join("\n");
  return value?.items ? value.items.map(wordsOf).join("\n") : (value?.text?.trim() ?? "");
}

export const duplicateKey = (key: string, place: Place): Refusal =>
  new Refusal(error("duplicate-key", `The key ${quote(key)} is set twice.`, "Keep one of the two.", place));
