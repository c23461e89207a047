import "./timeline.css";
import { keepPreviousData } from "@tanstack/react-query";
import { type KeyboardEvent, type ReactNode, useState } from "react";
import { useRead } from "../../api/queries.js";
import { Empty, Loaded } from "../../parts/states.js";
import { duration } from "../../parts/wording.js";
import type { Choice } from "./slices-view.js";
import { SPAN_STATES, type Timeline, unitName } from "./words.js";

const STEPS_SHOWN = 300;
const TICKS_S = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600];

export function TimelineView({ runId, ...choice }: Choice & { readonly runId: string }): ReactNode {
  const [before, setBefore] = useState<number>();
  const query = useRead("run.timeline", { runId, before, limit: STEPS_SHOWN }, { placeholderData: keepPreviousData });
  return (
    <Loaded query={query}>
      {(timeline) => {
        const { first, before: last, total } = timeline.steps;
        if (total === 0) return <Empty title="No step has begun yet">The project is set up and tested first.</Empty>;
        return (
          <section className="card stack timeline" aria-label="Timeline">
            <div className="row apart">
              <ul className="plain-list row timeline-key small muted">
                {Object.values(SPAN_STATES).map(({ tone, words }) => (
                  <li key={words} data-tone={tone}>
                    {words}
                  </li>
                ))}
              </ul>
              {total > STEPS_SHOWN && (
                <span className="row">
                  <span className="muted small">
                    Steps {first + 1} to {last} of {total}
                  </span>
                  <button type="button" disabled={first === 0} onClick={() => setBefore(Math.max(first, STEPS_SHOWN))}>
                    Earlier
                  </button>
                  <button
                    type="button"
                    disabled={last === total}
                    onClick={() => setBefore(last + STEPS_SHOWN < total ? last + STEPS_SHOWN : undefined)}
                  >
                    Later
                  </button>
                </span>
              )}
            </div>
            <Lanes timeline={timeline} {...choice} />
            {timeline.breaks.length > 0 && (
              <p className="muted small">
                A dashed line is a resume. The time that the run stood still is left out:{" "}
                {timeline.breaks.map(({ forMs }) => duration(forMs)).join(", ")}.
              </p>
            )}
          </section>
        );
      }}
    </Loaded>
  );
}

function Lanes({
  timeline: { fromMs, toMs, lanes, breaks },
  chosen,
  onOpen,
}: Choice & { timeline: Timeline }): ReactNode {
  const length = Math.max(1, toMs - fromMs);
  const at = (ms: number): number => Math.min(100, Math.max(0, (100 * (ms - fromMs)) / length));
  const gap = 1000 * (TICKS_S.find((seconds) => length / seconds <= 8000) ?? 3600 * Math.ceil(length / 8 / 3_600_000));
  const ticks = Array.from({ length: 9 }, (_, index) => (Math.ceil(fromMs / gap) + index) * gap).filter(
    (ms) => at(ms) < 94,
  );
  return (
    <div className="timeline-lanes">
      <div className="timeline-axis small muted" aria-hidden>
        {ticks.map((ms) => (
          <span key={ms} style={{ left: `${at(ms)}%` }}>
            {duration(ms)}
          </span>
        ))}
        {breaks.map(({ atMs }, index) => (
          <i key={index} style={{ left: `${at(atMs)}%` }} />
        ))}
      </div>
      {lanes.map(({ name, worker, spans }) => (
        <div key={name} className="timeline-lane" data-worker={worker}>
          <span className="small muted">{name}</span>
          <div role="toolbar" aria-label={name} onKeyDown={moveAlong}>
            {spans.map(({ unit, stepLabel, startMs, endMs, state }, index) => {
              const { tone, words } = SPAN_STATES[state];
              const label = `${unitName(unit)}: ${stepLabel}, ${words}, ${duration(endMs - startMs)}`;
              return (
                <button
                  key={`${startMs} ${unit} ${stepLabel}`}
                  type="button"
                  data-tone={tone}
                  data-chosen={unit === chosen || undefined}
                  tabIndex={index === 0 ? 0 : -1}
                  aria-label={label}
                  title={label}
                  style={{ left: `${at(startMs)}%`, width: `${at(endMs) - at(startMs)}%` }}
                  onClick={() => onOpen(unit)}
                >
                  <span>
                    <strong>{unitName(unit)}</strong> {stepLabel}
                  </span>
                </button>
              );
            })}
          </div>
        </div>
      ))}
    </div>
  );
}

/** A lane is one stop for Tab, and the arrows go along it. */
function moveAlong({ key, target }: KeyboardEvent<HTMLElement>): void {
  const bar = target as HTMLElement;
  const to = { ArrowRight: bar.nextElementSibling, ArrowLeft: bar.previousElementSibling }[key];
  if (to instanceof HTMLElement) to.focus();
}
