import type { Finding } from "../finding.js";

/** A document before any schema is applied, whether it came from YAML, JSON or memory. */
export type Tree = Scalar | List | Mapping | Refused;

/** Where a value stands in the text. */
interface Placed {
  readonly offset: number;
  /** Just past the value, or past the space and comments after it. Absent for a value that has no text. */
  readonly end?: number;
}

export interface Scalar extends Placed {
  readonly kind: "scalar";
  readonly value: string | number | boolean | null;
  /** How a value that is not text was typed, which keeps `1.10` apart from `1.1`. */
  readonly source?: string;
}

export interface List extends Placed {
  readonly kind: "list";
  readonly items: readonly Tree[];
}

export interface Mapping extends Placed {
  readonly kind: "mapping";
  readonly entries: ReadonlyMap<string, Entry>;
}

export interface Entry {
  readonly keyOffset: number;
  readonly keyEnd?: number;
  readonly value: Tree;
}

/** Stands for a value that already has a finding, so that nothing more is said about it. */
interface Refused extends Placed {
  readonly kind: "refused";
}

/** What a reader made of its input. With no tree, the faults were too grave to read on. */
export interface Parsed {
  readonly tree?: Tree;
  readonly findings: readonly Finding[];
}
