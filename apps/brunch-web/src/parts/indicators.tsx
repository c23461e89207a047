import type { ReactNode } from "react";

export type Tone = "plain" | "good" | "busy" | "warn" | "bad" | "accent";

const TONES: Readonly<Record<string, Tone>> = {
  done: "good",
  completed: "good",
  ready: "accent",
  running: "busy",
  cooking: "busy",
  halted: "bad",
  damaged: "bad",
  blocked: "warn",
  interrupted: "warn",
  skipped: "warn",
};

/** The colour of a spec's, a run's or a unit's state. Its name always goes with it. */
export const toneOf = (state: string): Tone => TONES[state] ?? "plain";

export const Badge = ({
  tone = "plain",
  children,
}: {
  readonly tone?: Tone;
  readonly children: ReactNode;
}): ReactNode => (
  <span className="badge" data-tone={tone}>
    {children}
  </span>
);

/** With anything skipped, a state alone would promise too much. */
export const StateBadge = ({ state, skipped }: { readonly state: string; readonly skipped?: number }): ReactNode => (
  <Badge tone={skipped ? "warn" : toneOf(state)}>{skipped ? `${state}, ${skipped} skipped` : state}</Badge>
);

interface MeterProps {
  readonly label: string;
  readonly value: number;
  readonly max: number;
  readonly tone?: Tone;
}

export const Meter = ({ label, value, max, tone = "good" }: MeterProps): ReactNode => (
  <div
    className="meter"
    data-tone={tone}
    role="progressbar"
    aria-label={label}
    aria-valuenow={Math.min(value, max)}
    aria-valuemin={0}
    aria-valuemax={max}
  >
    <div style={{ width: `${max > 0 ? Math.min(100, (100 * value) / max) : 0}%` }} />
  </div>
);
