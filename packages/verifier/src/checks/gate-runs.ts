import type { GitError } from "@brunchkit/git-workspace";
import {
  findGates,
  type FoundGate,
  type Invocation,
  PLACEHOLDER_CHECKOUT,
} from "@brunchkit/toolchain-profiles/internal";
import type { GateRun } from "@brunchkit/verdict/internal";
import type { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import { blaming, Breakdown, type Subject } from "../breakdown.js";
import { type CommitView, projectsIn } from "../commit-view.js";
import type { WorktreePools } from "../worktrees/pools.js";
import { type ProjectWorktree, tailOf } from "../worktrees/project-worktree.js";
import type { Checked } from "./test-runs.js";

/** How a command ended. */
export interface CommandRun extends GateRun {
  /** Its program is not installed, or it did not end. */
  readonly unrunnable?: boolean;
}

/** How a gate ended and, if it is a chain that failed, how each of its commands ends by itself. */
export interface ChainRun extends CommandRun {
  readonly parts: ReadonlyMap<string, CommandRun>;
}

/** Gates to run on a commit. */
interface GateRequest extends Subject {
  /** The gates that are wanted, as a commit that is checked out at some path has them. */
  readonly gatesAt: (checkout: string) => readonly FoundGate[];
  /** Install from nothing first, and believe no earlier run. */
  readonly fresh?: boolean;
}

export interface GateRuns {
  /** Every gate of a commit. */
  readonly gatesOf: (view: CommitView, checkout: string) => readonly FoundGate[];
  /** Each gate's run, by its name. */
  readonly run: (request: GateRequest) => Checked<ReadonlyMap<string, ChainRun>>;
}

/** Exit codes with which a shell says that it found no program to run. */
const NOT_RUN = [126, 127];
/** Ended by a signal, or so a shell says of SIGABRT, SIGKILL and SIGSEGV. What it printed is only a part. */
const KILLED = [null, 134, 137, 139];

/** Runs gates, and remembers what each made of each tree. */
export function createGateRuns(pools: WorktreePools): GateRuns {
  const { options } = pools;
  const known = new Map<string, ChainRun>();
  /** Gates that did not end before any change. They are not waited for again. */
  const endless = new Map<string, ChainRun>();
  const found = new WeakMap<CommitView, Map<string, readonly FoundGate[]>>();

  const gatesOf: GateRuns["gatesOf"] = (view, checkout) => {
    const byCheckout = found.get(view) ?? new Map<string, readonly FoundGate[]>();
    const gates =
      byCheckout.get(checkout) ??
      findGates({ checkout, listing: view.listing }, projectsIn(options.projects, view), options).gates;
    found.set(view, byCheckout.set(checkout, gates));
    return gates;
  };

  const runChain = (
    worktree: ProjectWorktree,
    gate: FoundGate,
    isReference: boolean,
  ): Effect.Effect<ChainRun, Breakdown, FileSystem> =>
    Effect.gen(function* () {
      const { hung, ...whole } = yield* runCommand(worktree, gate, gate);
      const parts = new Map<string, CommandRun>();
      if (hung && isReference) endless.set(gate.name, { ...whole, parts });
      for (const part of whole.passed || hung ? [] : gate.parts)
        parts.set(part.name, yield* runCommand(worktree, gate, part));
      return { ...whole, parts };
    });

  const run: GateRuns["run"] = ({ commit, reference, gatesAt, fresh = false }) =>
    Effect.gen(function* () {
      const { tree } = yield* pools.view(commit);
      const names = gatesAt(PLACEHOLDER_CHECKOUT).map(({ name }) => name);
      const recall = (name: string): ChainRun | undefined => endless.get(name) ?? known.get(`${tree}\0${name}`);
      // All are run or none, as a gate may read what an earlier one wrote.
      const runAll = (
        on: string,
        reinstall: boolean,
      ): Effect.Effect<[string, ChainRun][], Breakdown | GitError, FileSystem> =>
        pools.withCheckWorktree({ commit: on, reinstall }, (worktree) =>
          Effect.forEach(
            gatesAt(worktree.lease.path).filter(({ name }) => !endless.has(name)),
            (gate) =>
              Effect.map(runChain(worktree, gate, on === reference), (ran): [string, ChainRun] => [gate.name, ran]),
          ),
        );
      if (names.length > 0 && (fresh || !names.every(recall))) {
        const runs = yield* blaming({ commit, reference }, runAll(commit, fresh), () => runAll(reference, true));
        for (const [name, ran] of runs) known.set(`${tree}\0${name}`, ran);
      }
      return new Map(names.map((name) => [name, recall(name) as ChainRun]));
    });

  return { gatesOf, run };
}

/** A gate of the user's own that cannot be run is a breakdown. One that was detected may need what only CI installs. */
function runCommand(
  worktree: ProjectWorktree,
  { name, origin, builds }: FoundGate,
  command: Invocation,
): Effect.Effect<CommandRun & { readonly hung?: boolean }, Breakdown, FileSystem> {
  const broken = (how: string, output: string): Breakdown =>
    new Breakdown({ purpose: "gate", hung: false, message: `The gate "${name}" ${how}.\n${tailOf(output)}` });
  return worktree.run({ ...command, builds }, "gate").pipe(
    Effect.catchIf(
      ({ purpose, portHolder }) => origin !== "settings" && purpose === "gate" && portHolder === undefined,
      ({ message, hung }) => Effect.succeed({ exitCode: 127, output: message, hung }),
    ),
    Effect.flatMap(({ exitCode, output, ...rest }) => {
      if (KILLED.includes(exitCode)) return broken("was killed", output);
      const unrunnable = NOT_RUN.includes(exitCode ?? 0);
      if (unrunnable && origin === "settings") return broken("could not be run", output);
      const hung = "hung" in rest && rest.hung;
      return Effect.succeed({ passed: exitCode === 0, output: exitCode === 0 ? "" : output, unrunnable, hung });
    }),
  );
}
