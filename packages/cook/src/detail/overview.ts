import type { Repository } from "@brunchkit/git-workspace";
import { readCheckout } from "@brunchkit/promotion";
import type { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import { kindOf } from "../answers/answer.js";
import { readInbox } from "../answers/inbox.js";
import type { CookError } from "../cook-error.js";
import { holdsRun } from "../land/holds-run.js";
import { asCookError } from "../preflight/as-cook-error.js";
import { type RunSummary, summarize, type UnitSummary } from "../report/run-summary.js";
import { count, nameOfUnit, someOf } from "../report/wording.js";
import { findFollowed } from "../run/follow-run.js";
import { isHeld } from "../run/hold.js";
import type { RunQuery } from "../run/load-run.js";
import type { RunEnded } from "../run/run-event.js";
import type { RunState } from "../run/run-state.js";
import type { UnitState } from "../run/unit-state.js";
import { toPromise } from "../to-promise.js";
import { elapsedOf } from "./spans.js";

/** A run's summary, with what it asks of a person and what they can do next. */
export interface Overview extends RunSummary {
  readonly title: string;
  /** How long it has been worked on, without the time that it stood still. */
  readonly elapsedMs: number;
  readonly landedSlices: number;
  /** The first few that have no answer yet, of `waiting`. Halts for want of money are `overBudget` instead. */
  readonly questions: readonly Question[];
  readonly waiting: number;
  readonly overBudget: boolean;
  /** The units whose answers the run has yet to take. */
  readonly answered: readonly string[];
  /** Null for a run that has been landed, and for one that made a project of its own. */
  readonly next: "stop" | "resume" | "land" | null;
  /** Of a completed run: the branch that is checked out, and whether it holds the run's. */
  readonly checkout?: { readonly branch: string | undefined; readonly landed: boolean } | undefined;
}

/** A halted unit, how the run stands without it, and the answers that it takes besides words. */
export interface Question extends UnitSummary {
  readonly state: string;
  readonly ways: readonly (keyof typeof WAYS)[];
}

const MAX_QUESTIONS = 3;
const WAYS = {
  accept: { accept: true },
  rewriteTests: { rewriteTests: true },
  from: { from: "" },
  skip: { skip: true },
};

/** Rejects with a `CookError` if there is no such run. */
export function readOverview(query: RunQuery): Promise<Overview> {
  const reading = Effect.gen(function* () {
    const { state, history, folder, whereabouts } = yield* findFollowed(query);
    const answered = [...new Set(readInbox(folder).map(({ unit }) => unit))];
    const run = summarize(state, { folder, alive: isHeld(folder), answered });
    const halts = unitsIn(run).filter((unit) => unit.status === "halted" && !unit.answered);
    const waiting = halts.filter(({ reason }) => reason !== "budget");
    const { spec, epics } = state.started.plan;
    const overview = {
      ...run,
      title: spec?.title ?? epics[0]?.summary ?? run.runId,
      elapsedMs: elapsedOf(history, run.status === "running"),
      landedSlices: landedIn(run),
      questions: waiting.slice(0, MAX_QUESTIONS).map((unit) => questionFor(unit, { run, state })),
      waiting: waiting.length,
      overBudget: halts.length > waiting.length,
      answered,
    };
    if (run.status !== "completed") return { ...overview, next: run.status === "running" ? "stop" : "resume" } as const;
    if (run.mode === "greenfield" || !state.ended?.branch || !whereabouts.repository)
      return { ...overview, next: null };
    const checkout = yield* checkoutOf(whereabouts.repository, state.ended);
    return { ...overview, checkout, next: checkout?.landed ? null : "land" } as const;
  });
  return toPromise(reading);
}

export const unitsIn = ({ slices, epics, finalCheck }: RunSummary): UnitSummary[] => [...slices, ...epics, finalCheck];

const landedIn = ({ slices }: RunSummary): number =>
  slices.filter(({ status, landedBefore }) => status === "done" || landedBefore).length;

export function questionFor(unit: UnitSummary, { run, state }: { run: RunSummary; state: RunState }): Question {
  const behind = new Set([unit.id]);
  for (const { id, status, waitsFor } of state.units.values())
    if (["pending", "blocked"].includes(status) && waitsFor.some((other) => behind.has(other))) behind.add(id);
  const blocked = [...behind].slice(1).map(nameOfUnit);
  const fits = (way: keyof typeof WAYS): boolean =>
    Effect.runSync(
      Effect.isSuccess(kindOf({ unit: unit.id, ...WAYS[way] }, state.units.get(unit.id) as UnitState, state)),
    );
  const landed = `${landedIn(run)} of ${count(run.slices.length, "slice")} landed`;
  return {
    ...unit,
    state: `${landed}${run.partialBranch ? ` on ${run.partialBranch}` : ""}${blocked.length > 0 ? `; this one blocks ${someOf(blocked)}` : ""}`,
    ways: (Object.keys(WAYS) as (keyof typeof WAYS)[]).filter(fits),
  };
}

const checkoutOf = (
  repository: Repository,
  ended: RunEnded,
): Effect.Effect<Overview["checkout"], CookError, FileSystem> =>
  Effect.gen(function* () {
    const { branch, commit } = yield* readCheckout(repository);
    if (!commit || branch === undefined || branch === ended.branch) return { branch, landed: false };
    return { branch, landed: yield* holdsRun(repository, ended, commit) };
  }).pipe(Effect.mapError(asCookError));
