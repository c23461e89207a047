import { redactSecrets } from "@brunchkit/agent-host/prompt";
import type { Environment } from "@brunchkit/sandbox";
import * as Effect from "effect/Effect";
import { readInbox } from "../answers/inbox.js";
import { badInput } from "../cook-error.js";
import { summarize, type UnitSummary } from "../report/run-summary.js";
import { clip, someOf } from "../report/wording.js";
import { findFollowed } from "../run/follow-run.js";
import { isHeld } from "../run/hold.js";
import { repositoryOf, type RunQuery } from "../run/load-run.js";
import type { Answer } from "../run/run-event.js";
import type { Evidence } from "../run/step-result.js";
import type { UnitState } from "../run/unit-state.js";
import { toPromise } from "../to-promise.js";
import { type Question, questionFor, unitsIn } from "./overview.js";
import { FINAL_CHECK } from "./shape.js";
import { elapsedOf, type Span, spanOf } from "./spans.js";
import { diffOf, type UnitDiff } from "./unit-diff.js";

/** All that a run knows of one unit. Keys are removed, and a text that is cut says so where it is. */
export interface UnitDetail {
  readonly runId: string;
  readonly kind: UnitState["kind"];
  readonly summary: UnitSummary;
  readonly definition: string;
  readonly targets: readonly string[];
  /** Null when no price is known. */
  readonly usd: number | null;
  /** Its steps in order. Each failure or halt ends an attempt. */
  readonly attempts: readonly (readonly UnitStep[])[];
  readonly answers: readonly Pick<Answer, "kind" | "question" | "text">[];
  readonly question?: Question | undefined;
  /** The latest finding of each check, which may be of an earlier attempt. */
  readonly evidence: Evidence;
  /** Of its latest attempt. With none, `diffProblem` says why, unless nothing has been written. */
  readonly diff?: UnitDiff | undefined;
  readonly diffProblem?: string | undefined;
}

interface UnitStep extends Span {
  /** Why it was sent back or halted. */
  readonly why?: string | undefined;
  readonly detail?: string | undefined;
}

const MAX_TEXT = 8000;

/** Rejects with a `CookError` if there is no such run or unit. */
export function readUnit({ unit: id, ...query }: RunQuery & { readonly unit: string }): Promise<UnitDetail> {
  const reading = Effect.gen(function* () {
    const { state, history, folder, whereabouts } = yield* findFollowed(query);
    const { runId, plan } = state.started;
    const { env } = whereabouts.program;
    const run = summarize(state, {
      folder,
      alive: isHeld(folder),
      answered: readInbox(folder).map(({ unit }) => unit),
    });
    const [unit, summary] = [state.units.get(id), unitsIn(run).find((each) => each.id === id)];
    if (!unit || !summary)
      return yield* Effect.fail(
        badInput(
          "no-such-unit",
          `The run ${runId} has no unit "${id}".`,
          `It has ${someOf([...state.units.keys()], 20)}.`,
        ),
      );

    const live = run.status === "running";
    const clock = { live, nowMs: elapsedOf(history, live) };
    const attempts: UnitStep[][] = [[]];
    for (const stint of history.stints.filter((each) => each.unit === id)) {
      const { failure, halt, idle } = stint.result ?? {};
      const why = halt?.question ?? halt?.summary ?? failure?.summary;
      if (idle && why === undefined) continue;
      attempts.at(-1)?.push({ ...spanOf(stint, clock), why, detail: failure?.detail });
      if (why !== undefined) attempts.push([]);
    }
    const [slice, epic] = [plan.slices.find((each) => each.id === id), plan.epics.find((each) => each.id === id)];
    const detail = tidy<UnitDetail>(
      {
        runId,
        kind: unit.kind,
        summary,
        definition: slice?.definition ?? epic?.summary ?? FINAL_CHECK,
        targets: (slice ?? epic)?.verification.map(({ target }) => target) ?? [],
        usd: unit.usd,
        attempts: attempts.filter((steps) => steps.length > 0),
        answers: state.answers
          .filter((answer) => answer.unit === id)
          .map(({ kind, question, text }) => ({ kind, question, text })),
        question: summary.status === "halted" && !summary.answered ? questionFor(summary, { run, state }) : undefined,
        evidence: unit.evidence,
      },
      env,
    );
    const { work } = unit;
    if (!work || work.commit === work.base) return detail;
    return yield* Effect.flatMap(repositoryOf(state, whereabouts), (repository) => diffOf(repository, work, env)).pipe(
      Effect.match({
        onSuccess: (diff): UnitDetail => ({ ...detail, diff }),
        onFailure: ({ message }): UnitDetail => ({ ...detail, diffProblem: message }),
      }),
    );
  });
  return toPromise(reading);
}

const tidy = <Json>(value: Json, env: Environment): Json =>
  JSON.parse(JSON.stringify(value), (_, each: unknown) =>
    typeof each === "string" ? clip(redactSecrets(each, env), MAX_TEXT) : each,
  ) as Json;
