import { RUN_UNIT } from "@brunchkit/net-compiler";
import type { RunState } from "../run/run-state.js";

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
