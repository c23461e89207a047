import type { ProbeStep } from "@brunchkit/plan-contract/internal";
import type { Confinement, Environment } from "@brunchkit/sandbox/internal";

/** How to boot an app and reach one of its features. A plan's `probe` is one of these. */
export interface ProbeSpec {
  /** A program and its arguments. It gets its port as `PORT` and in place of `$PORT`, and must stay in the foreground. */
  readonly boot: readonly string[];
  /** The app is ready once this answers with any status below 500. */
  readonly readyPath: string;
  /** A journey: what to do once the app is up, in order. In place of `featurePath`, `method`, `body` and `expect`. */
  readonly steps?: readonly ProbeStep[] | undefined;
  /** The path of a probe's single request. */
  readonly featurePath?: string | undefined;
  /** `GET` by default. */
  readonly method?: string | undefined;
  /** Sent as JSON if it is JSON, and otherwise as plain text. */
  readonly body?: string | undefined;
  /** More variables for the app. */
  readonly env?: Readonly<Record<string, string>> | undefined;
  /** By default, any status below 400. */
  readonly expect?: { readonly status?: number | undefined; readonly includes?: string | undefined } | undefined;
}

/** Where and within what bounds a probe runs. */
export interface ProbeOptions {
  readonly cwd: string;
  /** A command to run first. */
  readonly build?: readonly string[] | undefined;
  /** The whole environment of the build and the app. `process.env` by default. */
  readonly env?: Environment | undefined;
  readonly confinement?: Confinement | undefined;
  /** The whole environment in which a browser is looked for. `process.env` by default. */
  readonly browserEnv?: Environment | undefined;
  /** Hides secrets. It is given all that the result quotes of the app, and what it would change is covered in screenshots. */
  readonly mask?: ((text: string) => string) | undefined;
  /**
   * By default 15 minutes to build, 1 minute to become ready, 30 seconds for a request or for a page to load, 10 seconds
   * for something to appear on a page, and 5 minutes for all the steps.
   */
  readonly timeoutsMs?:
    Partial<Readonly<Record<"build" | "boot" | "request" | "appear" | "journey", number>>> | undefined;
}

/** What a probe found. */
export interface ProbeResult {
  /** `not-reachable`: the app was up, and the feature did not answer as expected. `infra`: it never got that far. */
  readonly verdict: "reachable" | "not-reachable" | "infra";
  /** How far it got. At `start`, the program could not be run at all. At `browser`, no browser could be. */
  readonly stage: "build" | "start" | "boot" | "browser" | "request";
  /** What happened, on one line. */
  readonly message: string;
  /** The feature's answer, with the first 2,000 characters of its body. */
  readonly response?: { readonly status: number; readonly body: string } | undefined;
  /** The steps of a journey that were run. It stops at the first that fails. */
  readonly steps?: readonly StepRecord[] | undefined;
  /** The roles and names of what was on the page when a step failed there. */
  readonly page?: string | undefined;
  /** What a person should know of how the browser was run. */
  readonly warning?: string | undefined;
  /** What the build or the app printed. */
  readonly output: string;
}

/** What became of one step. */
export interface StepRecord {
  /** The step in words. */
  readonly says: string;
  readonly passed: boolean;
  readonly criterion?: string | undefined;
  /** The page after the step, as a PNG. */
  readonly screenshot?: Uint8Array | undefined;
}
