import { randomBytes } from "node:crypto";

/**
 * An id that sorts by time: the date and time in UTC, then four hex digits. The first two are the fraction of the
 * second, so that of two quick runs the later sorts last, and the others are random.
 */
export function newRunId(now: number): string {
  const second = new Date(now).toISOString().replace(/[-:]/g, "").slice(0, 15).replace("T", "-");
  return `${second}-${Buffer.from([Math.floor((now % 1000) * 0.256), ...randomBytes(1)]).toString("hex")}`;
}

/** Holds a unit's last attempt, and through it every earlier one. */
export const unitRef = (runId: string, unit: string): string => `refs/brunch/${runId}/${unit}`;

/** Holds what has landed. No unit's id can start with "@". */
export const tipRef = (runId: string): string => unitRef(runId, "@tip");

/** Holds work that no unit builds on: an attempt that was cut off or went stale, or a user's fix. */
export const keptRef = (runId: string, commit: string): string => unitRef(runId, `@kept/${commit.slice(0, 12)}`);

/** The file, in a run's folder, of the frames that Petrinaut's live view reads. */
export const EVENTS_FILE = "petrinaut-events.jsonl";
