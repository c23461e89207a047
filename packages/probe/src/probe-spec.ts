import type { Confinement, Environment } from "@brunchkit/sandbox/internal";

/** How to boot an app and reach one of its features. A plan's `probe` is one of these. */
export interface ProbeSpec {
  /** A program and its arguments. It gets its port as `PORT` and in place of `$PORT`, and must stay in the foreground. */
  readonly boot: readonly string[];
  /** The app is ready once this answers with any status below 500. */
  readonly readyPath: string;
  readonly featurePath: string;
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
  /** By default 15 minutes to build, 1 minute to become ready, and 30 seconds for a request. */
  readonly timeoutsMs?: { readonly build?: number; readonly boot?: number; readonly request?: number } | undefined;
}

/** What a probe found. */
export interface ProbeResult {
  /** `not-reachable`: the app was up, and the feature did not answer as expected. `infra`: it never got that far. */
  readonly verdict: "reachable" | "not-reachable" | "infra";
  /** How far it got. At `start`, the program could not be run at all. */
  readonly stage: "build" | "start" | "boot" | "request";
  /** One sentence. */
  readonly message: string;
  /** The feature's answer, with the first 2,000 characters of its body. */
  readonly response?: { readonly status: number; readonly body: string } | undefined;
  /** What the build or the app printed. */
  readonly output: string;
}
