import type { RunState } from "../run-state.js";
import type { UnitState } from "../unit-state.js";
import { criteriaOf } from "../views/criteria.js";
import { someOf } from "../wording.js";
import { code, plain } from "./markdown.js";
import { notMutatedOf } from "./mutants.js";
import { unopenedPages } from "./probes.js";

/** What a reader might take a green run to show, and this one does not. As Markdown. */
export function unverified(state: RunState): string[] {
  const { started, units, baseline } = state;
  const all = [...units.values()];
  const named = (sentence: string, matches: (unit: UnitState) => boolean): string[] => {
    const ids = all.filter(matches).map(({ id }) => code(id));
    return ids.length > 0 ? [`${sentence}: ${someOf(ids, 20)}.`] : [];
  };
  const gates = new Set(
    all.flatMap(({ evidence }) => evidence.gates ?? []).map(({ name, status }) => `${status} ${name}`),
  );
  const gatesThatAre = (status: string): string[] =>
    [...gates].filter((gate) => gate.startsWith(`${status} `)).map((gate) => code(gate.slice(status.length + 1)));
  const testCommands = started.commands.filter(({ purpose }) => purpose === "test command").length;
  const criteria = criteriaOf(state);
  const criteriaThatAre = (wanted: string, sentence: string): string[] => {
    const ids = criteria.filter(({ status }) => status === wanted).map(({ id }) => code(id));
    return ids.length > 0 ? [`${sentence}: ${someOf(ids, 50)}.`] : [];
  };
  const killedNone = ({ evidence }: UnitState): boolean => !evidence.mutants?.killed;
  const epics = new Map(started.plan.epics.map((epic) => [epic.id, epic]));
  return [
    ...named("Not done", ({ status, kind }) => status !== "done" && kind !== "run"),
    ...named("Its tests passed with no new code, and the user accepted that", ({ accepted }) => accepted === true),
    ...named("Its tests killed no mutant, and the user accepted that", (unit) => unit.weakTestsAccepted === true),
    ...(units.get("run")?.status === "done" ? [] : ["The final check has not passed."]),
    ...criteriaThatAre("unverified", "Unverified criteria"),
    ...criteriaThatAre("manual", "Criteria to check by hand"),
    ...all.flatMap((unit) => notMutatedOf(unit).map((line) => `${code(unit.id)}: ${line}`)),
    ...named(
      "Red only because a target did not load, which is weaker than a failing test",
      (unit) => unit.evidence.red?.strength === "load" && killedNone(unit),
    ),
    ...named("No test had to fail first (`expect_red: false`)", ({ id }) =>
      started.plan.slices.some((slice) => slice.id === id && !slice.expect_red),
    ),
    ...named(
      "Its integration tests were not seen to fail without the work",
      (unit) =>
        Boolean(epics.get(unit.id)?.verification.length) && unit.evidence.red?.strength === "none" && killedNone(unit),
    ),
    ...named("Not reviewed", ({ evidence }) => evidence.triage?.depth === "none" && Boolean(evidence.landed)),
    ...named("No integration test", ({ id }) => epics.get(id)?.verification.length === 0),
    ...named(
      "No probe, so the app was not booted for",
      ({ id }) => epics.has(id) && !epics.get(id)?.probe && !epics.get(id)?.reachability,
    ),
    ...unopenedPages(state),
    ...named("The probe passed before any change too, so it says nothing of the new work", ({ id, evidence }) =>
      Boolean(evidence.probes?.some(({ epic, atBase }) => epic === id && atBase === "reachable")),
    ),
    ...named(
      "What an agent's probe boots did not run before the work, so check that it is the real app",
      ({ evidence }) => Boolean(evidence.grounded && evidence.probes?.some(({ atBase }) => atBase === "infra")),
    ),
    ...gatesThatAre("unverified").map(
      (name) => `The gate ${name} failed before the run too, or cannot be run here, so it shows nothing.`,
    ),
    ...gatesThatAre("excused").map(
      (name) => `The gate ${name} failed before the run too. Only its new diagnostics counted.`,
    ),
    ...started.leftOut.map((line) => `Not run: ${plain(line)}.`),
    ...(gates.size <= testCommands ? ["No gate, such as a linter or a type checker, was run."] : []),
    ...(baseline?.oldFailures.length
      ? [`These failed before the run, and were not required to pass: ${plain(someOf(baseline.oldFailures, 20))}.`]
      : []),
    ...(started.confinement === null ? ["Agents and tests ran unconfined."] : []),
  ];
}
