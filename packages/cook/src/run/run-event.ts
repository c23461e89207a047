import type { Usage } from "@brunchkit/agent-host";
import type { NetEvent } from "@brunchkit/interpreter";
import type { Plan } from "@brunchkit/plan-contract";
import type { RunPolicy } from "../cook-options.js";
import type { Settings } from "../preflight/settings.js";
import type { Holder } from "./holder.js";
import type { StepResult } from "./step-result.js";

/** The version of the journal's format that this release writes, and the latest that it reads. */
export const JOURNAL_FORMAT = 1;

/** One line of a run's journal. A reader passes over a type that it does not know. */
export type RunEvent = RunStarted | Baseline | NetEvent<StepResult> | Spent | Warning | RunEnded;

/** The first line. It holds all that is needed to carry the run on without the plan's file or `brunch.yaml`. */
export interface RunStarted {
  readonly type: "run-started";
  readonly format: number;
  readonly runId: string;
  readonly plan: Plan;
  /** Of the plan that was approved. */
  readonly fingerprint: string;
  readonly policy: RunPolicy;
  readonly settings: Settings;
  readonly projects: readonly { readonly root: string; readonly profile: string }[];
  /** Commands of the project's own test script that no check runs. */
  readonly leftOut: readonly string[];
  readonly repo: string;
  /** The commit that the branch is delivered on. */
  readonly base: string;
  /** The commit that the work starts from: `base`, with a scaffold if it had no project. */
  readonly start: string;
  readonly agent: { readonly label: string; readonly scripted: boolean };
  readonly confinement: string | null;
  readonly holder: Holder;
}

/** How things stood before any agent was called. */
export interface Baseline {
  readonly type: "baseline";
  readonly passed: number;
  readonly oldFailures: readonly string[];
}

export interface Spent {
  readonly type: "spent";
  readonly unit: string;
  readonly role: string;
  readonly usage: Usage;
}

export interface Warning {
  readonly type: "warning";
  readonly message: string;
}

export interface RunEnded {
  readonly type: "run-ended";
  readonly status: "completed" | "halted" | "interrupted";
  /** Where the branch is. */
  readonly repo: string;
  readonly branch: string | null;
  readonly partialBranch: string | null;
  /** What stopped the run, or what could not be done with its result. */
  readonly problem?: string | undefined;
}
