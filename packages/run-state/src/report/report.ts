import { type Brief, briefsOf } from "../briefs.js";
import { unitRef } from "../refs.js";
import type { RunState } from "../run-state.js";
import type { UnitState } from "../unit-state.js";
import { exampleStates } from "../views/criteria.js";
import { dollars, firstLine, plural, someOf } from "../wording.js";
import { criteriaSection } from "./criteria.js";
import { code, plain, section, table } from "./markdown.js";
import { killsOf, survivorsOf } from "./mutants.js";
import { probesOf } from "./probes.js";
import { skipsOf } from "./skips.js";
import { specEdits } from "./spec-edits.js";
import { unverified } from "./unverified.js";

/** A run as Markdown for a pull request. What most needs a person's eye comes first. */
export function renderReport(state: RunState): string {
  const { started } = state;
  const briefs = briefsOf(started.plan);
  const units = [...state.units.values()];
  const each = (lines: (unit: UnitState) => readonly string[]): string[] =>
    units.flatMap((unit) => lines(unit).map((line) => `${code(unit.id)}: ${line}`));
  const paths = (lead: string, list: readonly string[] = []): string[] =>
    list.length > 0 ? [`${lead}${someOf(list.map(code), 20)}`] : [];
  const blocks = [
    `# ${plain(started.plan.spec?.title ?? `Brunch run ${started.runId}`)}`,
    headline(state),
    ...section("Skipped", skipsOf(state).map(plain)),
    ...section(
      "Changed old tests and configuration",
      each(({ work, evidence }) => {
        const amendments = work?.amendments ?? [];
        const others = evidence.audit?.unfrozen.filter((file) => !amendments.some(({ path }) => path === file));
        return [
          ...amendments.map(({ path, reason }) => `amends ${code(path)}. ${plain(reason)}`),
          ...paths("changes ", others),
        ];
      }),
    ),
    ...section(
      "Checks turned off",
      each(({ evidence }) =>
        (evidence.suppressions ?? []).map(
          ({ path, line, comment, reason }) => `${code(`${path}:${line}`)} has ${code(comment)}. ${plain(reason)}`,
        ),
      ),
    ),
    ...section(
      "Halted",
      each(({ id, halt, work }) => {
        const kept =
          work && work.commit !== work.base ? ` Its last attempt is at ${code(unitRef(started.runId, id))}.` : "";
        return halt ? [`${halt.reason}. ${plain(firstLine(halt.question ?? halt.summary))}${kept}`] : [];
      }),
    ),
    ...criteriaSection(state),
    "## What was built",
    table(
      ["Unit", "Status", "Red", "Green", "Mutants", "Gates", "Review", "Attempts"],
      units.filter((unit) => unit.kind !== "epic" || unit.startedAt !== undefined).map(row),
    ),
    ...section(
      "Tests",
      each((unit) => testsOf(unit, briefs.get(unit.id))),
    ),
    ...section("Faults that the tests would let through", each(survivorsOf)),
    ...section("Held-out examples", examplesOf(state)),
    ...section("Probes", probesOf(state)),
    ...section(
      "Review notes",
      each(({ evidence }) =>
        (evidence.review ?? []).map(
          ({ severity, title, file }) => `${severity}. ${plain(title)}${file ? ` (${code(file)})` : ""}`,
        ),
      ),
    ),
    ...section(
      "Dependencies",
      each(({ evidence }) =>
        (evidence.audit?.dependencies ?? []).map(({ manifest, name, from, to }) => {
          const change = to === undefined ? "drops" : from === undefined ? "adds" : "moves";
          return `${change} ${code(name)}${to ? ` at ${code(to)}` : ""} in ${code(manifest)}`;
        }),
      ),
    ),
    ...section(
      "Files that the plan did not declare",
      each(({ evidence }) => paths("", evidence.audit?.undeclared)),
    ),
    ...section(
      "Caught on the way",
      each(({ evidence, failures }) => [
        ...paths("changed what it may not; put back ", evidence.putBack),
        ...failures.map(({ summary }) => `sent back. ${plain(summary)}`),
      ]),
    ),
    ...section("Proposed edits to the spec", specEdits(state)),
    ...section("Not verified", unverified(state)),
    ...section("Warnings", [...state.warnings].map(plain)),
  ];
  return `${blocks.join("\n\n")}\n`;
}

function headline({ started, ended, units, spend, workers }: RunState): string {
  const slices = [...units.values()].filter(({ kind }) => kind === "slice");
  const outdated = slices
    .filter(({ status, landedBefore }) => landedBefore && status !== "done")
    .map(({ id }) => code(id));
  const landed = slices.filter(({ status }) => status === "done").length + outdated.length;
  const skipped = [...units.values()].filter((unit) => unit.status === "skipped").map(({ id }) => code(id));
  const branch = ended?.branch ?? ended?.partialBranch;
  const status = {
    completed: skipped.length > 0 ? "Completed, with skips" : "Completed",
    halted: "Halted",
    interrupted: "Interrupted",
  }[ended?.status ?? "interrupted"];
  const cost =
    spend.usd === null ? "not reported by the agent" : `${spend.unpriced ? "at least " : ""}${dollars(spend.usd)}`;
  return [
    `**${ended ? status : "Not ended"}.** ${landed} of ${plural(started.plan.slices.length, "slice")} landed${branch ? ` on ${code(branch)}` : ""}, from ${code(started.base.slice(0, 12))}.`,
    ...(outdated.length > 0 ? [`**Landed only as an earlier plan had it:** ${someOf(outdated, 20)}.`] : []),
    ...(skipped.length > 0 ? [`**Skipped by the user:** ${someOf(skipped, 20)}.`] : []),
    `Agent: ${plain(started.agent.label)}${started.agent.scripted ? ", whose edits are fixed in a file" : ""}. Cost: ${cost}.`,
    ...(workers.size > 0
      ? [
          `Steps ran on ${plural(workers.size, "worker")}. Audits, landings and the final check ran where the run was held.`,
        ]
      : []),
    ...(ended?.problem ? [plain(firstLine(ended.problem))] : []),
  ].join("\n");
}

const RED = { test: "failed", load: "did not load", none: "not required" };

function row(unit: UnitState): string[] {
  const { id, kind, status, evidence, counts, accepted } = unit;
  const { red, green, gates = [], triage } = evidence;
  return [
    kind === "run" ? "final check" : `${code(id)}${kind === "epic" ? " (epic)" : ""}`,
    status,
    accepted ? "passed already; accepted by the user" : red ? RED[red.strength] : "–",
    green?.passed ? `${green.passed} passed` : "–",
    killsOf(unit),
    gates.map((gate) => `${plain(gate.name)} ${gate.status}`).join(", ") || "–",
    !triage || triage.depth === "none"
      ? "–"
      : triage.depth === "full"
        ? `full: ${plain(triage.reasons.join("; "))}`
        : "light",
    String(counts["write-code"] ?? 0),
  ];
}

const examplesOf = (run: RunState): string[] =>
  exampleStates(run).map(
    ({ id, criterion, state, skipped }) =>
      `${code(id)}${criterion ? ` (${plain(criterion)})` : ""}: ${state}${skipped ? "; **not verified**, as its epic was skipped" : ""}`,
  );

function testsOf({ work, evidence: { red, green } }: UnitState, brief: Brief | undefined): string[] {
  if (!red || !brief || brief.targets.length === 0) return [];
  const before = red.strength === "none" ? [] : red.failures.slice(0, 5).map((failure) => `red: ${plain(failure)}`);
  const after = green ? [`green: ${plural(green.passed, "test")} passed`] : [];
  return [
    [
      `${brief.targets.map(code).join(", ")}${red.by === "user" ? ", already in the repository" : ""}`,
      ...(work?.heldBack?.length
        ? [
            `held back from the code writer${work.heldBackShown ? " until one failed" : ""}: ${work.heldBack.map(code).join(", ")}`,
          ]
        : []),
      ...before,
      ...after,
    ].join("\n  - "),
  ];
}
