import * as Duration from "effect/Duration";

/** What every back end says of a task that reached its deadline. */
export const outOfTime = (timeoutMs: number): string =>
  `The agent was stopped at its time limit of ${Duration.format(timeoutMs)}.`;
