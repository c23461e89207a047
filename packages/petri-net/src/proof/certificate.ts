/**
 * Why every run of a net settles, as plain JSON. It holds only hints. What is proved is read from the net: its units
 * are its places' `unit`s, a unit's ends are `<unit>:done`, `:halted` and `:blocked`, and a place of no unit is a resource.
 */
export interface Certificate {
  readonly format: 1;
  /** Every unit, each after those whose ends it reads. */
  readonly units: readonly string[];
  /** One for each of the net's places, in the same order. */
  readonly labels: readonly PlaceLabel[];
  readonly holdings: readonly Holding[];
}

/** The part that a place plays in the proof. */
export type PlaceLabel =
  /** A pool or a lock. A unit takes resources in rising `order`. */
  | { readonly role: "resource"; readonly order: number }
  /** Somewhere that a unit's token can be, and what the unit holds there, as a position in `holdings`. */
  | { readonly role: "control"; readonly rank: number; readonly holding?: number }
  /** Where a unit's token stays for good. */
  | { readonly role: "end" }
  /** One of the two places of a unit's budget, whose sum is constant. */
  | { readonly role: "left" | "spent"; readonly budget: string };

/** A stack of resources: one token of `resource`, a position in the net's places, on top of an earlier holding. */
export interface Holding {
  readonly resource: number;
  readonly below?: number;
}

/** Whether a certificate proves its net. */
export interface CertificateCheck {
  readonly certified: boolean;
  /** The first reasons why not. Empty exactly when it is certified. */
  readonly problems: string[];
}
