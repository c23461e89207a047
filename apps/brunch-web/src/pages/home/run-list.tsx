import type { ReactNode } from "react";
import { Link } from "wouter";
import { useRead } from "../../api/queries.js";
import { Meter, StateBadge, toneOf } from "../../parts/indicators.js";
import { Empty, Loaded } from "../../parts/states.js";

/** A process that dies changes no file, so a run that is going is asked after. */
const CHECK_MS = 5000;

export function RunList(): ReactNode {
  const query = useRead(
    "run.list",
    {},
    {
      refetchInterval: ({ state }) => state.data?.runs.some(({ status }) => status === "running") === true && CHECK_MS,
    },
  );
  return (
    <section className="card stack" aria-labelledby="runs">
      <h2 id="runs">Runs</h2>
      <Loaded query={query}>
        {({ runs }) =>
          runs.length === 0 ? (
            <Empty title="No runs yet">
              <span>
                Cook <Link href="/plan">the plan</Link>. Runs that you start in a terminal show here too.
              </span>
            </Empty>
          ) : (
            <ul className="plain-list home-list">
              {runs.map(({ runId, status, title, slices, landed = 0, skipped }) => (
                <li key={runId}>
                  <Link href={`/runs/${runId}`}>
                    <span className="home-title">
                      <strong className="clipped">{title ?? runId}</strong>
                      <StateBadge state={status} skipped={skipped} />
                    </span>
                    <span className="muted small">
                      {slices === undefined ? runId : `${runId} · ${landed} of ${slices} landed`}
                    </span>
                  </Link>
                  {slices !== undefined && (
                    <Meter
                      label={`Slices landed in ${runId}`}
                      value={landed}
                      max={slices}
                      tone={skipped ? "warn" : toneOf(status)}
                    />
                  )}
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
    </section>
  );
}
