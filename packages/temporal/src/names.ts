/** The types of Brunch's activities. Each is standalone: the run's own journal is the only history. */
export const ACTIVITY = { step: "brunch-step", news: "brunch-news", rollCall: "brunch-roll-call" } as const;

/** Every worker of a task queue serves this one too, however busy it is. */
export const rollCallQueue = (taskQueue: string): string => `${taskQueue}@roll-call`;

/** Served by whichever process holds the run. */
export const runQueue = (runId: string): string => `brunch@${runId}`;

export const activityId = (order: string): string => `${ACTIVITY.step}-${order}`;
