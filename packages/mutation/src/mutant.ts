/** A file as a change leaves it. */
export interface Source {
  /** Its path, whose ending says what language it is in. */
  readonly file: string;
  readonly text: string;
  /** The lines that the change added or rewrote, counted from 1, with both ends included. */
  readonly lines: readonly (readonly [first: number, last: number])[];
}

/** One small way of making a file wrong. */
export interface Mutant {
  readonly file: string;
  readonly line: number;
  readonly kind: "body" | "condition" | "operator" | "constant" | "string" | "statement";
  /** What it does, on one line, for a person to read. */
  readonly change: string;
  /** The function that it is in, or "" outside any. */
  readonly within: string;
  /** The part of the text that it replaces, as `String.prototype.slice` counts. */
  readonly start: number;
  readonly end: number;
  readonly replacement: string;
  /** A line for the top of the file, which keeps a strict compiler from refusing the mutant. */
  readonly header?: string | undefined;
  /** How much it would say by surviving. A `doubtful` one may change nothing that matters. Without a rank it is `fair`. */
  readonly rank?: "telling" | "fair" | "doubtful" | undefined;
}

/** What can be done to the changed lines of one file. */
export interface Mutants {
  readonly mutants: readonly Mutant[];
  /** The file's text, made so that whatever loads or compiles it fails. If the tests still pass, none of them loads it. */
  readonly tripwire: string;
  /** The file calls something that deletes files or ends processes, so a mutant of it is safe only in a sandbox. */
  readonly deletes: boolean;
  /** Why there are no mutants, if the file could not be read. */
  readonly problem?: string | undefined;
}

/** Makes mutants. It loads each language's grammar when that is first needed. */
export interface Mutator {
  readonly mutantsOf: (source: Source) => Promise<Mutants>;
}

/** A file's text with one mutant in it. */
export function applyMutant(text: string, { start, end, replacement, header }: Mutant): string {
  const mutated = text.slice(0, start) + replacement + text.slice(end);
  return header === undefined ? mutated : withHeader(mutated, header);
}

/** A text with a line at its top, below only a byte-order mark and a `#!` line. */
export const withHeader = (text: string, header: string): string =>
  text.replace(/^\uFEFF?(?:#!.*\r?\n)?/, (top) => `${top}${header}\n`);
