import { grouped } from "@brunchkit/documents/internal/grouped";
import { RUN_UNIT } from "@brunchkit/net-compiler/internal";
import { briefsOf } from "../briefs.js";
import type { RunState } from "../run-state.js";
import { someOf } from "../wording.js";

/** How one criterion of the spec stands. */
export interface CriterionSummary {
  readonly id: string;
  /** `manual`: nothing covers it, and the spec says that a person must check it. */
  readonly status: "verified" | "unverified" | "manual";
  /** What passed, of all that is named for this criterion. */
  readonly evidence: readonly CriterionEvidence[];
  /** Why it is unverified. */
  readonly reason?: string | undefined;
}

/** A test, a step of an epic's probe, or a held-out example. */
export type CriterionEvidence =
  | { readonly kind: "test"; readonly file: string; readonly name: string }
  | { readonly kind: "step"; readonly epic: string; readonly name: string }
  | { readonly kind: "example"; readonly name: string };

/** Each criterion with its own evidence. That a slice which serves it has passing tests is none. */
export function criteriaOf(state: RunState): CriterionSummary[] {
  const { criteria = [] } = state.started.plan.spec ?? {};
  if (criteria.length === 0) return [];
  const evidenceOf = grouped([...testsOf(state), ...stepsOf(state), ...examplesOf(state)]);
  const doubtsOf = grouped(doubts(state));
  return criteria.map(({ id, manual }): CriterionSummary => {
    const evidence = evidenceOf.get(id) ?? [];
    const [doubt] = doubtsOf.get(id) ?? [];
    if (doubt !== undefined) return { id, status: "unverified", evidence, reason: doubt };
    if (evidence.length > 0) return { id, status: "verified", evidence };
    return manual
      ? { id, status: "manual", evidence }
      : { id, status: "unverified", evidence, reason: "no passing test, probe step or example is named for it" };
  });
}

type Named<Value> = readonly [criterion: string, value: Value];

/** Once the final check has passed, only the tests that it saw pass. */
function testsOf({ units }: RunState): Named<CriterionEvidence>[] {
  const done = [...units.values()].filter(({ status }) => status === "done");
  const final = done.filter(({ kind }) => kind === "run");
  const covers = (final.length > 0 ? final : done).flatMap(({ evidence }) => evidence.covers ?? []);
  const distinct = new Map(covers.map((cover) => [JSON.stringify(cover), cover]));
  return [...distinct.values()].map(({ criterion, file, name }) => [criterion, { kind: "test", file, name }]);
}

/** Each step that was run and names a criterion, as the final check found it or else as its epic last did. */
function probeSteps({
  started,
  units,
}: RunState): { criterion: string; epic: string; says: string; passed: boolean }[] {
  return started.plan.epics.flatMap(({ id }) => {
    const found = [RUN_UNIT, id].flatMap((unit) => units.get(unit)?.evidence.probes ?? []);
    const { steps = [] } = found.find(({ epic }) => epic === id) ?? {};
    return steps.flatMap(({ criterion, says, passed }) => (criterion ? { criterion, epic: id, says, passed } : []));
  });
}

const stepsOf = (state: RunState): Named<CriterionEvidence>[] =>
  probeSteps(state)
    .filter(({ epic, passed }) => passed && state.units.get(epic)?.status === "done")
    .map(({ criterion, epic, says }) => [criterion, { kind: "step", epic, name: says }]);

const examplesOf = (state: RunState): Named<CriterionEvidence>[] =>
  exampleStates(state).flatMap(({ id, criterion, state: result, skipped }): Named<CriterionEvidence>[] =>
    criterion !== undefined && result === "passed" && !skipped ? [[criterion, { kind: "example", name: id }]] : [],
  );

/** What speaks against a criterion, whatever speaks for it. */
function doubts(state: RunState): Named<string>[] {
  const unbuilt = grouped(
    [...briefsOf(state.started.plan).values()]
      .filter(({ id, kind }) => kind === "slice" && state.units.get(id)?.status !== "done")
      .flatMap(({ id, criteria }) => criteria.map((criterion) => [criterion, id] as const)),
  );
  return [
    ...[...unbuilt].map(([criterion, ids]): Named<string> => [criterion, `not built: ${someOf(ids)}`]),
    ...exampleStates(state).flatMap(({ id, criterion, state: result, skipped }): Named<string>[] =>
      criterion !== undefined && (result === "failed" || skipped)
        ? [[criterion, `its example ${id} ${result === "failed" ? "failed" : "was skipped"}`]]
        : [],
    ),
    ...probeSteps(state)
      .filter(({ passed }) => !passed)
      .map(({ criterion, says }): Named<string> => [criterion, `its probe step failed: ${says}`]),
  ];
}

/** How a held-out example stands. It is named by its id alone, since a report is passed around. */
export interface ExampleState {
  readonly id: string;
  readonly criterion: string | undefined;
  readonly state: "passed" | "failed" | "not run";
  /** Its epic was skipped, so it was not run on what is delivered. */
  readonly skipped: boolean;
}

/** Every example of the plan, as the final check found it or, if that did not run it, as its epic last did. */
export const exampleStates = ({ started, units }: RunState): ExampleState[] =>
  started.plan.epics.flatMap((epic) => {
    const results = [RUN_UNIT, epic.id].flatMap((id) => units.get(id)?.evidence.examples ?? []);
    return epic.examples.map(({ id, criterion }): ExampleState => {
      const result = results.find((each) => each.epic === epic.id && each.id === id);
      const state = !result ? "not run" : result.passed ? "passed" : "failed";
      return { id, criterion, state, skipped: units.get(epic.id)?.status === "skipped" };
    });
  });
