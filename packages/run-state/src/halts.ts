import type { Failure, Halt } from "./step-result.js";

/** The halt that a failure ends in. A reason that names what kept failing wins over the general one. */
export function haltAfter(failure: Failure | undefined, general: "retries-exhausted" | "stalled"): Halt {
  const kind = failure?.kind;
  const reason =
    kind === "not-reachable" ? kind : kind === "never-red" || kind === "unsound-tests" ? "never-red" : general;
  return { reason, summary: failure?.summary ?? "It ran out of attempts." };
}

const QUESTIONS: Readonly<Record<Halt["reason"], string>> = {
  asked: "What should it do?",
  "retries-exhausted": "What should be done differently?",
  stalled: "What should be done differently?",
  "never-red": "What should its tests show that does not work yet? Or does the feature already exist?",
  "not-reachable": "Where should the feature be wired into the app? Or is the probe wrong?",
  infra: "Can the machine, the agent or the command be put right? The work itself was not found wrong.",
  conflict: "Can you merge what has landed into your fix?",
  budget: "May it spend more?",
};

/** What a halted unit needs from its user. */
export const questionOf = ({ question, reason }: Halt): string => question ?? QUESTIONS[reason];
