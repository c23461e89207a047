import type { Verifier } from "@brunchkit/verifier";
import type * as Effect from "effect/Effect";

/** What a branch is judged with. */
export interface Judging {
  readonly verifier: Verifier;
  readonly minKilled: number;
  /** The files and folders of `--allow`. */
  readonly allow: readonly string[];
  readonly say: (text: string) => Effect.Effect<void>;
  /** How long tests have run so far, without their set-up. */
  readonly testingMs: () => number;
}
