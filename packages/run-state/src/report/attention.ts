import { unitRef } from "../refs.js";
import type { ReviewFinding } from "../step-result.js";
import type { UnitState } from "../unit-state.js";
import { firstLine, someOf } from "../wording.js";
import { breakingChangesOf, writerNotesOf } from "../writers-words.js";
import type { Section } from "./layout.js";
import { code, inline, plain } from "./markdown.js";
import { labelled, prose } from "./prose.js";
import type { Scope } from "./scope.js";
import { skipsOf } from "./skips.js";
import { specEdits } from "./spec-edits.js";
import { unverified } from "./unverified.js";

/** What a person should look at before they take the branch, the gravest first. */
export function attentionOf(scope: Scope): Section[] {
  const { state, each, about } = scope;
  return [
    { title: "Halted", items: each((unit) => haltOf(unit, state.started.runId)) },
    { title: "Skipped", items: skipsOf(state).map(plain) },
    { title: "Breaking changes", items: breakingChangesOf(state).map(({ unit, text }) => about(unit, prose(text))) },
    {
      title: "Writers' notes",
      items: writerNotesOf(state).map(({ unit, text }) =>
        about(unit, labelled(state.units.get(unit)?.status === "done" ? "" : "(not landed)", prose(text))),
      ),
    },
    {
      title: "Open concerns",
      items: each(({ evidence }) =>
        (evidence.review ?? []).filter(({ severity }) => severity !== "nit").map(findingOf),
      ),
    },
    { title: "Changed old tests and configuration", items: each(amendmentsOf) },
    {
      title: "Checks turned off",
      items: each(({ evidence }) =>
        (evidence.suppressions ?? []).map(
          ({ path, line, comment, reason }) => `${code(`${path}:${line}`)} has ${code(comment)}. ${inline(reason)}`,
        ),
      ),
    },
    {
      title: "Dependencies",
      items: each(({ evidence }) =>
        (evidence.audit?.dependencies ?? []).map(({ manifest, name, from, to }) => {
          const change = to === undefined ? "drops" : from === undefined ? "adds" : "moves";
          return `${change} ${code(name)}${to ? ` at ${code(to)}` : ""} in ${code(manifest)}`;
        }),
      ),
    },
    { title: "Not verified", items: unverified(scope) },
    { title: "Proposed edits to the spec", items: specEdits(state) },
  ];
}

/** What a reviewer raised, on one line. */
export const findingOf = ({ severity, title, file }: ReviewFinding): string =>
  `${severity}. ${inline(title)}${file ? ` (${code(file)})` : ""}`;

function haltOf({ id, halt, work }: UnitState, runId: string): string[] {
  const kept = work && work.commit !== work.base ? ` Its last attempt is at ${code(unitRef(runId, id))}.` : "";
  return halt ? [`${halt.reason}. ${inline(firstLine(halt.question ?? halt.summary))}${kept}`] : [];
}

function amendmentsOf({ work, evidence }: UnitState): string[] {
  const amendments = work?.amendments ?? [];
  const others = (evidence.audit?.unfrozen ?? []).filter((file) => !amendments.some(({ path }) => path === file));
  return [
    ...amendments.map(({ path, reason }) => `amends ${code(path)}. ${inline(reason)}`),
    ...(others.length > 0 ? [`changes ${someOf(others.map(code), 20)}`] : []),
  ];
}
