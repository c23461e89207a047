import type { ReactNode } from "react";
import { Link } from "wouter";
import { useRead } from "../../api/queries.js";
import type { SlowCall } from "../../api/use-slow-call.js";
import { StateBadge } from "../../parts/indicators.js";
import { Empty, Loaded } from "../../parts/states.js";
import { counted } from "../../parts/wording.js";

export function NoPlan({ planning }: { readonly planning: SlowCall<"plan.create"> }): ReactNode {
  return (
    <section className="card stack plan-none">
      <Empty title="No plan yet">
        <p>
          Plan a spec, or write <code>plan.yaml</code> yourself. Planning calls your agent, and writes that file.
        </p>
      </Empty>
      <Loaded query={useRead("spec.list", {})}>
        {({ specs }) =>
          specs.length === 0 ? (
            <Link href="/" className="button">
              Start a spec
            </Link>
          ) : (
            <ul className="plain-list plan-rows" aria-label="Stored specs">
              {specs.toReversed().map(({ specId, title, state, requirements }) => (
                <li key={specId} className="row apart">
                  <span className="row">
                    <Link href={`/specs/${specId}`}>{title || "Untitled"}</Link>
                    <StateBadge state={state} />
                    <span className="muted small">{counted(requirements, "requirement")}</span>
                  </span>
                  <button
                    type="button"
                    disabled={planning.isPending || requirements === 0}
                    onClick={() => planning.start({ spec: specId, force: false })}
                  >
                    Plan {specId}
                  </button>
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
    </section>
  );
}
