import type { SpecStatus } from "@brunchkit/capabilities/internal";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { useRead } from "../../api/queries.js";
import { Meter, StateBadge } from "../../parts/indicators.js";
import { Empty, Loaded } from "../../parts/states.js";
import { counted } from "../../parts/wording.js";

const PHASES: readonly SpecStatus["phase"][] = ["grounding", "design", "requirements", "criteria", "done"];

export const SpecList = (): ReactNode => (
  <section className="card stack" aria-labelledby="specs">
    <h2 id="specs">Specs</h2>
    <Loaded query={useRead("spec.list", {})}>
      {({ specs }) =>
        specs.length === 0 ? (
          <Empty title="No specs yet">Describe what you want above, or import one.</Empty>
        ) : (
          <ul className="plain-list home-list">
            {specs.toReversed().map((spec) => (
              <SpecRow key={spec.specId} {...spec} />
            ))}
          </ul>
        )
      }
    </Loaded>
  </section>
);

const SpecRow = ({ specId, title, state, reason, phase, requirements, staleSlices }: SpecStatus): ReactNode => (
  <li>
    <Link href={`/specs/${specId}`}>
      <span className="home-title">
        <strong className="clipped">{title || "Untitled"}</strong>
        <StateBadge state={state} />
      </span>
      <span className="muted small">
        {[
          specId,
          counted(requirements, "requirement"),
          reason,
          staleSlices.length > 0 && counted(staleSlices.length, "stale slice"),
        ]
          .filter(Boolean)
          .join(" · ")}
      </span>
    </Link>
    {phase !== null && phase !== "done" && (
      <Meter
        label={`Phases of the interview for ${specId}`}
        value={PHASES.indexOf(phase)}
        max={PHASES.length - 1}
        tone="accent"
      />
    )}
  </li>
);
