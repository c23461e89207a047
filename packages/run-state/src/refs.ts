/** Holds a unit's last attempt, and through it every earlier one. */
export const unitRef = (runId: string, unit: string): string => `refs/brunch/${runId}/${unit}`;

/** Holds what has landed. No unit's id can start with "@". */
export const tipRef = (runId: string): string => unitRef(runId, "@tip");

/** Holds work that no unit builds on: an attempt that was cut off or went stale, or a user's fix. */
export const keptRef = (runId: string, commit: string): string => unitRef(runId, `@kept/${commit.slice(0, 12)}`);
