import * as Duration from "effect/Duration";
import type { AgentTask } from "../agent.js";

/** How every back end ends a task that may spend no more. */
export const OUT_OF_BUDGET = {
  status: "budget",
  message: "The agent was stopped because the budget is spent.",
} as const;

/** A task with no budget may always spend. */
export const mayNotSpend = (task: Pick<AgentTask, "maySpend">): boolean => task.maySpend?.() === false;

/** What every back end says of a task that reached its deadline. */
export const outOfTime = (timeoutMs: number): string =>
  `The agent was stopped at its time limit of ${Duration.format(timeoutMs)}.`;
