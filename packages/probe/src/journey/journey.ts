import type { Environment } from "@brunchkit/sandbox/internal";
import type { SavedValues } from "./saved-values.js";

/** Where the app is, and what all steps share. */
export interface Journey {
  readonly host: string;
  readonly port: number;
  readonly saved: SavedValues;
  readonly timeouts: { readonly request: number; readonly appear: number; readonly journey: number };
  readonly browserEnv: Environment;
}
