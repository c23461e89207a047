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
import type { RunPolicy } from "../cook-options.js";
import { type MergeQueue, openMergeQueue } from "../landing/merge-queue.js";
import type { Crew } from "../preflight/crew.js";
import { freezeOf } from "../preflight/freeze.js";
import type { Preflight } from "../preflight/preflight.js";
import type { Proposal } from "../preflight/proposal.js";
import { commandsOf } from "../preflight/proposal.js";
import type { Settings } from "../preflight/settings.js";
import { targetsOf } from "../preflight/stack.js";
import { heldOutFiles } from "../preflight/visible-examples.js";
import type { Recorder } from "../run/recorder.js";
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
  readonly commands: Proposal["commands"];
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
  readonly recorder: Recorder;
  /** The user's files that hold the examples, as paths in the repository. */
  readonly heldOut: readonly string[];
  /** Where the run's worktrees go. */
  readonly folder: string;
  /** Records a command that was run. */
  readonly onCommand: (record: object) => Effect.Effect<void>;
}

export function openKitchen(
  preflight: Preflight,
  { repository, recorder, folder }: { repository: Repository; recorder: Recorder; folder: string },
): Effect.Effect<Kitchen, GitError, FileSystem | Scope.Scope> {
  return Effect.gen(function* () {
    const { plan, policy, settings, stack, crew } = preflight;
    const { runId, start: base } = recorder.state.started;
    const { projects } = stack;
    const onCommand = (record: object): Effect.Effect<void> =>
      Effect.flatMap(Effect.all([Clock.currentTimeMillis, FiberRef.get(onBehalfOf)]), ([at, units]) =>
        recorder.log("reports.jsonl", `${JSON.stringify({ at, units, ...record })}\n`),
      );
    const verifier = yield* verifierIn({ ...preflight, repository }, { folder, onWarning: recorder.warn, onCommand });
    const targets = [...new Set(targetsOf(plan).map(({ target }) => target))];
    const freeze = freezeOf(preflight);
    const { entries } = yield* verifier.view(base);
    const guide = ["AGENTS.md", "CLAUDE.md"].map((file) => entries.get(file)).find((entry) => entry?.type === "file");
    const text = guide && (yield* readBlobs(repository, [guide.object])).get(guide.object);
    const shared = {
      runId,
      plan,
      policy,
      settings,
      repository,
      base,
      projects,
      targets,
      freeze,
      verifier,
      recorder,
      briefs: briefsOf(plan),
    };
    return {
      ...shared,
      crew,
      folder,
      onCommand,
      heldOut: heldOutFiles(preflight).map((file) => path.relative(repository.root, file)),
      prober: createProber(shared, onCommand),
      commands: commandsOf(preflight),
      instructions: guide && { file: guide.path, text: text ?? "" },
      agentSeats: yield* Effect.makeSemaphore(policy.jobs),
      queue: yield* openMergeQueue(shared, path.join(folder, "merge")),
    };
  });
}
