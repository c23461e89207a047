import type { Mutant } from "../mutant.js";
import type { Relabel, Syntax } from "../syntax.js";

/** A text, and the part of the file that it replaces. */
export type Splice = Pick<Mutant, "start" | "end" | "replacement">;

/** What the operators need to know of a language. The lists are of its grammar's node types. */
export interface Language {
  readonly grammar: string;
  readonly endings: readonly string[];
  /** A compiler checks every mutant, and cannot be told not to. */
  readonly typed: boolean;
  /** Its compiler warns of a comparison of an unsigned number with zero. */
  readonly unsigned?: boolean;
  /** See `Mutant.header`. */
  readonly header?: string;

  readonly functions: readonly string[];
  /** What holds statements. */
  readonly blocks: readonly string[];
  /** What has a `condition` and chooses by it. */
  readonly branches: readonly string[];
  /** What has a `condition` and repeats by it. */
  readonly loops: readonly string[];
  readonly calls: readonly string[];
  readonly assignments: readonly string[];
  /** What declares a variable. It is absent where an assignment does. */
  readonly declarations?: readonly string[];
  readonly binaries: readonly string[];
  readonly throws: readonly string[];
  readonly numbers: readonly string[];
  readonly booleans: readonly string[];
  readonly strings: readonly string[];
  /** What is never mutated, with all that is under it. */
  readonly leftOut: readonly string[];
  /** Standard functions that can stand in for each other. */
  readonly opposites: readonly (readonly [string, string])[];

  /** Standard methods that give a value of the same type as the one that they are called on. */
  readonly refinements?: readonly string[];

  /** Gives nodes the types and fields that other grammars would. */
  readonly relabel?: Relabel;
  /** What else is never mutated. */
  readonly leavesOut?: (node: Syntax) => boolean;
  /** A condition that the grammar does not label as one. */
  readonly isCondition?: (node: Syntax) => boolean;
  /** A part of a condition that declares a variable, which is only there if the condition stays as it is. */
  readonly binds?: (node: Syntax) => boolean;
  /** A condition that is still evaluated, but always gives this value. */
  readonly force: (condition: string, value: boolean) => string;
  /** A statement that does nothing, to stand in this one's place, if it can be dropped. */
  readonly drop: (statement: Syntax) => string | undefined;
  /** Values that a function could return, the best first. "" is a bare return. */
  readonly returns: (fn: Syntax) => readonly string[];
  /** Writes one of those values so that it leaves an inferred return type as it was. */
  readonly typeless?: (value: string) => string;
  /** Makes a body return a value at once, without the compiler taking the rest for unreachable. */
  readonly returning: (body: Syntax, value: string) => Splice;
  /** Makes a body fail at once, for when no value of its type is known. */
  readonly failing?: (body: Syntax) => Splice;
  /** A text that cannot be loaded, where a syntax error at the end may not be read. */
  readonly tripwire?: (text: string) => string;
}

/** `force`, for a language with C's operators. */
export const forceWith =
  (yes: string, no: string): Language["force"] =>
  (condition, value) =>
    value ? `(${condition}) || ${yes}` : `(${condition}) && ${no}`;

/** Puts a statement just inside a body's opening brace. */
export const atTop = (body: Syntax, statement: string): Splice => ({
  start: body.start + 1,
  end: body.start + 1,
  replacement: ` ${statement}`,
});

/** Puts a text in a node's place. */
export const inPlaceOf = ({ start, end }: Syntax, replacement: string): Splice => ({ start, end, replacement });

/** The values of the first row that a type matches. */
export const valuesOf = (
  type: string,
  rows: readonly (readonly [type: RegExp, ...values: string[]])[],
): readonly string[] | undefined => rows.find(([pattern]) => pattern.test(type))?.slice(1) as string[] | undefined;

/** A list that is written as words. */
export const words = (list: string): readonly string[] => list.trim().split(/\s+/);

/** Pairs that are written as `a/b c/d`. */
export const pairs = (list: string): Language["opposites"] =>
  words(list).map((pair) => pair.split("/") as [string, string]);
