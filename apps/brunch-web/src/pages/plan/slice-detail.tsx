import { Fragment, type ReactNode } from "react";
import type { Valid } from "./findings.js";

/** A slice or an epic, as the plan has it. */
export function SliceDetail({ checked, id }: { readonly checked: Valid; readonly id: string }): ReactNode {
  const { plan, changedSpecs } = checked;
  const slice = plan.slices.find((each) => each.id === id);
  const unit = slice ?? plan.epics.find((each) => each.id === id);
  if (!unit) return null;
  const requirement = (code: string): string =>
    [code, plan.spec?.requirements.find((each) => each.id === code)?.content].filter(Boolean).join(": ");
  const causes = changedSpecs.flatMap(({ slices }) => slices.find((each) => each.slice === id)?.causedBy ?? []);
  const facts = {
    "Waits for": unit.depends_on,
    Targets: unit.verification.map(({ kind, target }) => `${target} (${kind})`),
    ...(slice && { Writes: slice.writes, Requirements: slice.derived_from.map(requirement), Epic: [slice.epic_id] }),
    ...(causes.length > 0 && { "Stale through": causes }),
  };
  return (
    <section className="stack plan-detail" aria-label={`${slice ? "Slice" : "Epic"} ${id}`}>
      <h3>{id}</h3>
      <p className="words">{"definition" in unit ? unit.definition : unit.summary}</p>
      <dl className="facts">
        {Object.entries(facts).map(([name, values]) => (
          <Fragment key={name}>
            <dt>{name}</dt>
            <dd className="words">{values.join("\n") || <span className="muted">None</span>}</dd>
          </Fragment>
        ))}
      </dl>
    </section>
  );
}
