import type { AgentSetupError } from "@brunchkit/agent-host";
import type { GitError } from "@brunchkit/git-workspace";
import type { StepName, StepOutcome } from "@brunchkit/net-compiler";
import type { InfraError } from "@brunchkit/verifier";
import type { FileSystem } from "@effect/platform/FileSystem";
import type * as Effect from "effect/Effect";
import type { OverBudget } from "../agents/agent-events.js";
import type { UnitState } from "../run/unit-state.js";
import type { StepResult, Work } from "../run/step-result.js";
import type { Brief } from "./brief.js";
import type { Kitchen } from "./kitchen.js";

/** A unit as a step finds it. */
export interface StepInput {
  readonly kitchen: Kitchen;
  readonly brief: Brief;
  readonly unit: Readonly<UnitState>;
  /** Until the unit has made anything, this is the current tip. */
  readonly work: Work;
}

/** How a step ends: an outcome that the net routes, and what to remember. */
export type Ended<Outcome extends string> = { readonly outcome: Outcome } & StepResult;

/** An `InfraError`, a `GitError` or `OverBudget` halts the unit. An `AgentSetupError` stops the run, as every unit would meet it. */
export type StepEffect<A> = Effect.Effect<A, GitError | InfraError | OverBudget | AgentSetupError, FileSystem>;

export type Step<Name extends StepName> = (input: StepInput) => StepEffect<Ended<StepOutcome<Name>>>;
