import type { Halt } from "../run/step-result.js";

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
