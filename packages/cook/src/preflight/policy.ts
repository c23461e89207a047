import path from "node:path";
import { errorFinding, type FileFinding } from "../cook-error.js";
import { type CookOptions, DEFAULT_BUDGET, type RunPolicy } from "../cook-options.js";
import type { Settings } from "./settings.js";

const projectionOf = (given: CookOptions["petrinaut"], own?: RunPolicy["petrinaut"]): RunPolicy["petrinaut"] => ({
  fold: given?.fold ?? own?.fold ?? "identity",
  lanes: given?.lanes ?? own?.lanes ?? "both",
  tokens: given?.tokens ?? own?.tokens ?? false,
});

/** A run's choices, with their defaults. */
export const policyOf = (options: Partial<CookOptions>, settings: Settings | undefined, root: string): RunPolicy => ({
  agent: options.agent ?? settings?.agent ?? "anthropic",
  agents: options.agent === undefined ? settings?.agents : undefined,
  agentDir: options.agent === undefined ? root : process.cwd(),
  jobs: options.jobs ?? 4,
  maxRetries: options.maxRetries ?? 3,
  budget: options.budget ?? DEFAULT_BUDGET,
  replan: options.replan ?? "ask",
  review: options.review ?? "auto",
  confine: options.confine ?? "auto",
  petrinaut: projectionOf(options.petrinaut),
  out: options.out === undefined ? undefined : path.resolve(options.out),
  ...(options.toLand && { toLand: options.toLand }),
});

/** A run's own choices, with any that are given in their place. */
export const resumedPolicy = (own: RunPolicy, given: Partial<CookOptions>): RunPolicy => ({
  ...own,
  ...(given.agent !== undefined && { agent: given.agent, agents: undefined, agentDir: process.cwd() }),
  jobs: given.jobs ?? own.jobs,
  maxRetries: given.maxRetries ?? own.maxRetries,
  budget: given.budget ?? own.budget,
  replan: given.replan ?? own.replan,
  review: given.review ?? own.review,
  confine: given.confine ?? own.confine,
  petrinaut: projectionOf(given.petrinaut, own.petrinaut),
});

/** What is wrong with them. Callers without types can pass anything. */
export function policyFindings(policy: RunPolicy): FileFinding[] {
  const { jobs, maxRetries, budget, replan, review, confine, petrinaut } = policy;
  const whole = (name: string, value: number, least: number): FileFinding[] =>
    Number.isSafeInteger(value) && value >= least
      ? []
      : [errorFinding("bad-option", `${name} is ${value}.`, `Give a whole number from ${least}.`)];
  const oneOf = (name: string, value: string, known: string[]): FileFinding[] =>
    known.includes(value)
      ? []
      : [errorFinding("bad-option", `${name} is "${value}".`, `Give one of ${known.join(", ")}.`)];
  return [
    ...whole("jobs", jobs, 1),
    ...whole("maxRetries", maxRetries, 0),
    ...(Number.isFinite(budget) && budget > 0
      ? []
      : [errorFinding("bad-option", `budget is ${budget}.`, "Give a number of US dollars above 0.")]),
    ...oneOf("replan", replan, ["off", "ask", "auto"]),
    ...oneOf("review", review, ["auto", "light", "full", "off"]),
    ...oneOf("confine", confine, ["auto", "on", "off"]),
    ...oneOf("petrinaut.fold", petrinaut.fold, ["identity", "color"]),
    ...oneOf("petrinaut.lanes", petrinaut.lanes, ["both", "mechanical"]),
  ];
}
