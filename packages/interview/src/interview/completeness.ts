import { gapsOf, type Spec } from "@brunchkit/intent-graph";

const MAX_FAULTS = 40;

/** What a set of requirements lacks before it can go to a person. */
export const requirementFaults = (spec: Spec): string[] =>
  gapsOf(spec).flatMap(({ rule, message }) => (rule === "no-requirement" ? message : []));

/** The same for a whole spec: each requirement has a criterion, and each that a program can check has examples both ways. */
export const criterionFaults = (spec: Spec): string[] =>
  [
    ...gapsOf(spec).flatMap(({ kind, message }) => (kind === "gap" ? message : [])),
    ...spec.items
      .filter(
        ({ kind, checkability, change, done, shelved }) =>
          (kind === "criterion" || kind === "invariant") && !checkability && change !== "removed" && !done && !shelved,
      )
      .map(({ code }) => `${code} does not say its checkability.`),
  ].slice(0, MAX_FAULTS);
