import { grouped } from "@brunchkit/documents/internal/grouped";
import { RUN_UNIT } from "@brunchkit/net-compiler/internal";
import type { Slice } from "@brunchkit/plan-contract";
import type { Criterion } from "@brunchkit/plan-contract/internal";
import type { RunState } from "../run-state.js";
import { firstLine, someOf } from "../wording.js";
import { code, plain, table } from "./markdown.js";

/** A criterion, the slices that serve it or its requirements, and those slices' targets. */
export interface Trace {
  readonly criterion: Criterion;
  readonly slices: readonly Slice[];
  readonly targets: readonly string[];
}

export function tracesOf({ started: { plan } }: RunState): Trace[] {
  const serving = grouped(plan.slices.flatMap((slice) => slice.derived_from.map((id) => [id, slice] as const)));
  return (plan.spec?.criteria ?? []).map((criterion) => {
    const slices = [...new Set([criterion.id, ...criterion.verifies].flatMap((id) => serving.get(id) ?? []))];
    return {
      criterion,
      slices,
      targets: [...new Set(slices.flatMap(({ verification }) => verification.map(({ target }) => target)))],
    };
  });
}

/** One row for each criterion. */
export function criteriaSection(state: RunState): string[] {
  const doubts = exampleStates(state).filter((example) => example.state === "failed" || example.skipped);
  const rows = tracesOf(state).map(({ criterion, slices, targets }) => {
    const units = slices.flatMap(({ id }) => state.units.get(id) ?? []);
    const names = units.flatMap(({ evidence }) => evidence.green?.tests ?? []);
    const passed = units.reduce((sum, { evidence }) => sum + (evidence.green?.passed ?? 0), 0);
    const doubt = doubts.find((example) => example.criterion === criterion.id);
    const result =
      targets.length === 0
        ? "**unverified**: no test"
        : units.some(({ status }) => status !== "done")
          ? "**not done**"
          : doubt
            ? `**unverified**: its example ${plain(doubt.id)} ${doubt.state === "failed" ? "failed" : "was skipped"}`
            : `${passed} passed${state.units.get("run")?.status === "done" ? "" : ", but not in a final check"}`;
    return [
      `${plain(criterion.id)}: ${plain(firstLine(criterion.content.replaceAll("**", "")))}`,
      someOf(
        slices.map(({ id }) => code(id)),
        10,
      ) || "–",
      `${someOf(
        targets.map((target) => code(target).replaceAll("|", "\\|")),
        10,
      )}${names.length > 0 ? `: ${plain(names.slice(0, 3).join("; "))}${passed > 3 ? "; …" : ""}` : ""}` || "–",
      result,
    ];
  });
  if (rows.length === 0) return [];
  const caveat =
    "The tests are those of the slices that serve a criterion. Whether they do it justice is for review to say.";
  return ["## Criteria", caveat, table(["Criterion", "Slices", "Tests", "Result"], rows)];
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
