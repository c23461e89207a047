import type { ReactNode } from "react";
import type { Tone } from "./badge.js";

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
