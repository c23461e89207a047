import type { Finding } from "../finding.js";

/** A document before any schema is applied, whether it came from YAML, JSON or memory. */
export type Tree = Scalar | List | Mapping | Refused;

export interface Scalar {
  readonly kind: "scalar";
  readonly offset: number;
  readonly value: string | number | boolean | null;
  /** How a value that is not text was typed, which keeps `1.10` apart from `1.1`. */
  readonly source?: string;
}

export interface List {
  readonly kind: "list";
  readonly offset: number;
  readonly items: readonly Tree[];
}

export interface Mapping {
  readonly kind: "mapping";
  readonly offset: number;
  readonly entries: ReadonlyMap<string, Entry>;
}

export interface Entry {
  readonly keyOffset: number;
  readonly value: Tree;
}

/** Stands for a value that already has a finding, so that nothing more is said about it. */
export interface Refused {
  readonly kind: "refused";
  readonly offset: number;
}

/** What a reader made of its input. With no tree, the faults were too grave to read on. */
export interface Parsed {
  readonly tree?: Tree;
  readonly findings: readonly Finding[];
}
