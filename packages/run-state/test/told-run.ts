import type { Plan } from "@brunchkit/plan-contract";
import { epicOf, planOf, sliceOf } from "../../../tools/testing/random-plans.js";
import type { Answered, RunEvent, RunStarted } from "../src/events.js";
import { renderReport } from "../src/report/report.js";
import type { Request } from "../src/request.js";
import { apply, initialState } from "../src/run-state.js";
import type { Evidence, Halt, Work } from "../src/step-result.js";

export const REPO = "/home/ada/src/app";
export const RUN_ID = "20260101-000000-abcd";
export const redact = (text: string) => text.replaceAll("tok_en_12345", "[redacted]");

export const workOf = (more: Partial<Work> = {}): Work => ({
  base: "base",
  tests: "tests",
  commit: "code",
  testFiles: [],
  amendments: [],
  seenAtRed: [],
  conflicts: [],
  relock: false,
  notes: [],
  ...more,
});

export const auditOf = (files: string[], more: Partial<Evidence["audit"]> = {}) => ({
  files,
  undeclared: [],
  unfrozen: [],
  dependencies: [],
  ...more,
});

/** A journal that the test writes, one unit's end at a time. No net decides what may come next. */
export function toldRun(plan: Plan, more: Partial<RunStarted> = {}) {
  const started = {
    type: "run-started",
    runId: RUN_ID,
    plan,
    source: { file: "plan.yaml" },
    repo: REPO,
    base: "0123456789abcdef",
    policy: { agentDir: REPO },
    agent: { label: "anthropic (model)", scripted: false },
    confinement: "bubblewrap",
    commands: [],
    leftOut: [],
    ...more,
  } as unknown as RunStarted;
  const state = initialState({ ...started, seq: 1, at: 0 });
  let seq = 1;
  const record = (event: RunEvent) => apply(state, { ...event, seq: (seq += 1), at: seq });
  const end = (unit: string, signal: string, result: object) =>
    record({ type: "step-ended", transition: "t", unit, step: "land", outcome: signal, signal, result });
  const run = {
    state,
    record,
    land(unit: string, work: Partial<Work> = {}, evidence: Evidence = {}) {
      end(unit, "done", { work: workOf(work), evidence: { landed: { commit: unit }, ...evidence } });
      return run;
    },
    halt(unit: string, halt: Halt, work: Partial<Work> = {}, evidence: Evidence = {}) {
      end(unit, "halted", { halt, work: workOf(work), evidence });
      return run;
    },
    answer(unit: string, answer: Partial<Answered>) {
      const basics = {
        id: `answer-${seq}`,
        kind: "reply",
        question: "Why?",
        halt: seq,
        restart: "write-code",
      } as const;
      record({ type: "answered", unit, ...basics, ...answer });
      return run;
    },
    /** Passes all that is left but slices, and ends the run. */
    complete() {
      for (const { id, kind, status } of state.units.values())
        if (kind !== "slice" && status === "pending")
          end(id, "done", { evidence: kind === "run" ? { green: { passed: 9 } } : {} });
      record({ type: "run-ended", status: "completed", repo: REPO, branch: "cook/r", partialBranch: null });
      return run;
    },
    stop(problem?: string) {
      record({ type: "run-ended", status: "halted", repo: REPO, branch: null, partialBranch: null, problem });
      return run;
    },
    revise(id: string, words: string, request: Partial<Request> = {}) {
      const { slices, epics } = state.started.plan;
      record({ type: "resumed", terms: state.started, reopened: [] });
      record({
        type: "plan-revised",
        plan: {
          ...state.started.plan,
          epics: [...epics, epicOf(`${id}-epic`)],
          slices: [...slices, sliceOf(id, { epic_id: `${id}-epic`, definition: words })],
        },
        fingerprint: id,
        source: state.started.source,
        terms: state.started,
        reset: ["run"],
        revision: { branch: "cook/r", from: "tip", oldTip: null, edited: [], requests: [{ slice: id, ...request }] },
      });
      return run;
    },
    report: () => renderReport(state, redact),
    /** The items under one of the report's headings. */
    section: (title: string) =>
      run
        .report()
        .split(`## ${title}\n\n`)[1]
        ?.split(/\n\n(?=##|<\/?details>)/)[0]
        ?.trimEnd(),
  };
  return run;
}

/** A run that `brunch do` began. */
export const requestRun = (words: string, request: Partial<Request> = {}, more: Partial<RunStarted> = {}) =>
  toldRun(planOf([sliceOf("change", { definition: words })]), { request: { slice: "change", ...request }, ...more });

/** A planned run of these slices. */
export const plannedRun = (...ids: string[]) => toldRun(planOf(ids.map((id) => sliceOf(id))));
