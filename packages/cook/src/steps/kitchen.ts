import path from "node:path";
import { type GitError, readBlobs, type Repository } from "@brunchkit/git-workspace";
import type { Plan } from "@brunchkit/plan-contract";
import type { Project } from "@brunchkit/toolchain-profiles";
import type { Freeze } from "@brunchkit/verdict";
import type { Verifier } from "@brunchkit/verifier";
import type { FileSystem } from "@effect/platform/FileSystem";
import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import * as FiberRef from "effect/FiberRef";
import type * as Scope from "effect/Scope";
import { maySpend } from "../agents/agent-events.js";
import type { RunPolicy } from "../cook-options.js";
import { type MergeQueue, openMergeQueue } from "../landing/merge-queue.js";
import type { Crew } from "../preflight/crew.js";
import { freezeOf } from "../preflight/freeze.js";
import type { Preflight } from "../preflight/preflight.js";
import type { Settings } from "../preflight/settings.js";
import { targetsOf } from "../preflight/stack.js";
import { heldOutFiles } from "../preflight/visible-examples.js";
import { unitRef } from "../run/names.js";
import type { Recorder } from "../run/recorder.js";
import type { Answered, Paused, Spent } from "../run/run-event.js";
import type { RunState } from "../run/run-state.js";
import { verifierIn } from "../run/worktrees.js";
import { type Brief, briefsOf } from "./brief.js";
import { onBehalfOf } from "./on-behalf.js";
import { createProber, type Prober } from "./prober.js";

/** What every step of a run works with. None of it is state: that is in the journal and in git. */
export interface Kitchen {
  readonly runId: string;
  readonly plan: Plan;
  readonly policy: RunPolicy;
  readonly settings: Settings;
  readonly repository: Repository;
  /** The commit that the run started from. */
  readonly base: string;
  readonly projects: readonly Project[];
  readonly briefs: ReadonlyMap<string, Brief>;
  /** Every target of the plan. */
  readonly targets: readonly string[];
  readonly freeze: Freeze;
  /** The repository's own instructions to agents, as the base has them. */
  readonly instructions: { readonly file: string; readonly text: string } | undefined;
  readonly crew: Crew;
  /** The net's pool counts steps. One step may call several agents side by side, and this keeps those within it too. */
  readonly agentSeats: Effect.Semaphore;
  readonly verifier: Verifier;
  readonly prober: Prober;
  readonly queue: MergeQueue;
  readonly recorder: Notes & { readonly state: Known };
  readonly maySpend: () => boolean;
  /** The ref at which a unit's attempts are pinned. */
  readonly refOf: (unit: string) => string;
  /** The user's files that hold the examples, as paths in the repository. */
  readonly heldOut: readonly string[];
  /** Where the run's worktrees go. */
  readonly folder: string;
  /** Records a command that was run. */
  readonly onCommand: (record: object) => Effect.Effect<void>;
}

/** Where a step writes what it has to say: the run's journal and logs, or on a worker a receipt. */
export interface Notes extends Pick<Recorder, "warn" | "log"> {
  readonly note: (event: Spent | Paused) => Effect.Effect<void>;
}

/** As much of a run's state as a step reads. */
interface Known {
  readonly started: Pick<RunState["started"], "base">;
  readonly units: RunState["units"];
  readonly answers: readonly Answered[];
}

/** The kitchen of the process that holds the run. */
export interface HomeKitchen extends Kitchen {
  readonly recorder: Recorder;
}

/** The part of a kitchen that is the same on any machine. */
export type Fittings = Omit<Kitchen, "recorder" | "queue" | "heldOut" | "maySpend" | "refOf">;

export function openKitchen(
  preflight: Preflight,
  { repository, recorder, folder }: { repository: Repository; recorder: Recorder; folder: string },
): Effect.Effect<HomeKitchen, GitError, FileSystem | Scope.Scope> {
  return Effect.gen(function* () {
    const { runId, start: base } = recorder.state.started;
    const fittings = yield* fitKitchen(preflight, { repository, folder, runId, base, notes: recorder });
    return {
      ...fittings,
      recorder,
      maySpend: () => maySpend(recorder.state),
      refOf: (unit) => unitRef(runId, unit),
      heldOut: heldOutFiles(preflight).map((file) => path.relative(repository.root, file)),
      queue: yield* openMergeQueue({ ...fittings, recorder }, path.join(folder, "merge")),
    };
  });
}

export function fitKitchen(
  parts: Pick<Preflight, "plan" | "policy" | "settings" | "stack" | "crew" | "confine" | "whereabouts">,
  { notes, ...place }: Pick<Kitchen, "repository" | "folder" | "runId" | "base"> & { notes: Omit<Notes, "note"> },
): Effect.Effect<Fittings, GitError, FileSystem | Scope.Scope> {
  return Effect.gen(function* () {
    const { plan, policy, settings, stack, crew } = parts;
    const { repository, folder, base } = place;
    const onCommand = (record: object): Effect.Effect<void> =>
      Effect.flatMap(Effect.all([Clock.currentTimeMillis, FiberRef.get(onBehalfOf)]), ([at, units]) =>
        notes.log("reports.jsonl", `${JSON.stringify({ at, units, ...record })}\n`),
      );
    const verifier = yield* verifierIn(
      { ...parts, repository },
      { folder, onWarning: notes.warn, onCommand, publicText: JSON.stringify(plan) },
    );
    const { entries } = yield* verifier.view(base);
    const guide = ["AGENTS.md", "CLAUDE.md"].map((file) => entries.get(file)).find((entry) => entry?.type === "file");
    const text = guide && (yield* readBlobs(repository, [guide.object])).get(guide.object);
    return {
      ...place,
      plan,
      policy,
      settings,
      crew,
      verifier,
      onCommand,
      projects: stack.projects,
      targets: [...new Set(targetsOf(plan).map(({ target }) => target))],
      freeze: freezeOf(parts),
      briefs: briefsOf(plan),
      prober: createProber({ verifier, settings }, onCommand),
      instructions: guide && { file: guide.path, text: text ?? "" },
      agentSeats: yield* Effect.makeSemaphore(policy.jobs),
    };
  });
}
