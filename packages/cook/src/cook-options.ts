import type { Usage } from "@brunchkit/agent-host";
import type { Plan } from "@brunchkit/plan-contract";
import type { Proposal } from "./preflight/proposal.js";
import type { Connect } from "./remote/courier.js";
import type { Progress } from "./report/progress.js";
import type { RunSummary } from "./report/run-summary.js";

/** What a run may spend unless it is told otherwise, in US dollars. */
export const DEFAULT_BUDGET = 20;

export const DEFAULT_TASK_QUEUE = "brunch";

/** What to cook, and how. Relative paths are taken from the process's working folder. */
export interface CookOptions {
  /** Any folder of the repository. The working folder by default. */
  readonly dir?: string | undefined;
  /** A plan, or the path of its file. By default `plan.yaml`, then `.brunch/cook/plan.yaml`. */
  readonly plan?: Plan | string | undefined;
  /** As `--agent`. It takes every role. By default those in `brunch.yaml`, then `anthropic`. */
  readonly agent?: string | undefined;
  /** Agents at work at once. 4 by default. */
  readonly jobs?: number | undefined;
  /** 3 by default. */
  readonly maxRetries?: number | undefined;
  /** In US dollars, for all agents over all resumes. `DEFAULT_BUDGET` by default. */
  readonly budget?: number | undefined;
  /** Whether the planner looks at halts, and whether its edits need approval. `ask` by default. */
  readonly replan?: RunPolicy["replan"] | undefined;
  readonly review?: RunPolicy["review"] | undefined;
  readonly confine?: RunPolicy["confine"] | undefined;
  /** How the run is written for Petrinaut. By default every slice has its own subnet, with both lanes. */
  readonly petrinaut?:
    { readonly [Key in keyof RunPolicy["petrinaut"]]?: RunPolicy["petrinaut"][Key] | undefined } | undefined;
  /** The `host:port` of a Temporal server, to have workers do the steps. `false` has a resumed run do them here. */
  readonly temporal?: string | false | undefined;
  /** With `temporal`: the URL or name of the git remote that commits travel through. */
  readonly remote?: string | undefined;
  /** With `temporal`: the workers' task queue. `brunch` by default. */
  readonly taskQueue?: string | undefined;
  /** With `temporal`: `connect` from `@brunchkit/temporal`. */
  readonly connect?: Connect | undefined;
  /** For a greenfield plan, the folder in which to check the result out. */
  readonly out?: string | undefined;
  /** Allows an `out` that is not empty. */
  readonly force?: boolean | undefined;
  /** A wish to keep with the run, for whoever sees it complete. `cook` itself never lands. */
  readonly toLand?: RunPolicy["toLand"];
  /** How the plan came about, if an agent wrote it for this run. */
  readonly planning?: Planning | undefined;
  /** `process.env` by default. */
  readonly env?: Readonly<Record<string, string | undefined>> | undefined;
  /** Asked before any of the project's commands or any agent is run. */
  readonly approve: (proposal: Proposal) => boolean | Promise<boolean>;
  /** Called after each change to the run, with what to say of it, if anything, and a way to see the whole. */
  readonly onProgress?: ((news: readonly Progress[], summary: () => RunSummary) => void) | undefined;
  /** Aborting ends everything that the run started. The run then resolves as `interrupted`. */
  readonly signal?: AbortSignal | undefined;
}

/** What planning left, to be kept with the run and counted in its cost. */
export interface Planning {
  /** The plan's file, for the run's folder. */
  readonly text: string;
  readonly usage: readonly Usage[];
  readonly warnings: readonly string[];
  /** The real paths of the spec's files. If the plan has examples, confined agents cannot read these. */
  readonly specFiles?: readonly string[] | undefined;
}

/** The choices that a run is made with, as its journal keeps them. */
export interface RunPolicy {
  readonly agent: string;
  /** Other agents, for some roles. */
  readonly agents?: Readonly<Partial<Record<string, string>>> | undefined;
  /** The folder from which the paths in those are taken. */
  readonly agentDir: string;
  readonly jobs: number;
  readonly maxRetries: number;
  readonly budget: number;
  readonly replan: "off" | "ask" | "auto";
  readonly review: "auto" | "light" | "full" | "off";
  readonly confine: "auto" | "on" | "off";
  readonly petrinaut: {
    readonly fold: "identity" | "color";
    readonly lanes: "both" | "mechanical";
    readonly tokens: boolean;
  };
  readonly out?: string | undefined;
  readonly workers?: Workers | undefined;
  /** The user wants the run landed once it completes. `onto` is the branch that was checked out then, if one was. */
  readonly toLand?: { readonly onto?: string | undefined } | undefined;
}

/** Where a run's steps are sent. */
export interface Workers {
  readonly temporal: string;
  readonly taskQueue: string;
  /** A git URL. */
  readonly remote: string;
}
