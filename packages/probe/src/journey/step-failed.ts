import * as Data from "effect/Data";
import type { ProbeResult } from "../probe-spec.js";

/** The app did not do what a step expects. `found` says what it did, in whole sentences. */
export class StepFailed extends Data.TaggedError("StepFailed")<
  { readonly found: string } & Pick<ProbeResult, "response">
> {}

/** No browser could be started, which says nothing of the app. */
export class NoBrowser extends Data.TaggedError("NoBrowser")<{ readonly message: string }> {}
