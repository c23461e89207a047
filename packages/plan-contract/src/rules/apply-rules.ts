import { capFindings, type Finding } from "@brunchkit/documents/internal";
import { waitGraph } from "../graph/wait-graph.js";
import type { Plan } from "../plan.js";
import { dependencyCycle, unresolvedDependency } from "./dependencies.js";
import { duplicateExampleId, duplicateUnitId, invalidId } from "./ids.js";
import { probeForm, stepForm, uncheckedAction, unsavedValue } from "./journeys.js";
import { globInPath, invalidPath } from "./paths.js";
import type { Rule, RuleContext } from "./rule.js";
import {
  emptyEpic,
  missingIntegrationSeam,
  noSlices,
  probeAndReachability,
  sliceMissingEpic,
  sliceMissingVerification,
  unknownProfile,
} from "./structure.js";
import { danglingSpecReference, duplicateSpecId, uncoveredRequirement } from "./tracing.js";
import { shellInUntil } from "./until.js";
import { fileWriteConflict } from "./write-conflicts.js";

const RULES: readonly Rule[] = [
  unknownProfile,
  noSlices,
  invalidId,
  duplicateUnitId,
  duplicateExampleId,
  sliceMissingEpic,
  sliceMissingVerification,
  unresolvedDependency,
  dependencyCycle,
  invalidPath,
  duplicateSpecId,
  danglingSpecReference,
  uncoveredRequirement,
  probeForm,
  stepForm,
  unsavedValue,
  uncheckedAction,
  probeAndReachability,
  emptyEpic,
  missingIntegrationSeam,
  globInPath,
  shellInUntil,
  fileWriteConflict,
];

/** What every rule finds in a draft, less whatever only echoes a fault of shape. */
export function applyRules(
  plan: Plan,
  isFaulty: RuleContext["isFaulty"],
  { profiles, emitted }: Pick<RuleContext, "profiles" | "emitted">,
): Finding[] {
  const sliceIds = indexById(plan.slices);
  const epicIds = indexById(plan.epics);
  const context = { plan, sliceIds, epicIds, graph: waitGraph(plan, sliceIds, epicIds), profiles, emitted, isFaulty };
  function* independent(rule: Rule): Generator<Finding> {
    for (const finding of rule(context)) if (!isFaulty(finding.path ?? [])) yield finding;
  }
  return RULES.flatMap((rule) => capFindings(independent(rule)));
}

/** The index of the first unit with each id. */
export function indexById(units: readonly { readonly id: string }[]): Map<string, number> {
  const indexes = new Map<string, number>();
  for (const [index, { id }] of units.entries()) if (id !== "" && !indexes.has(id)) indexes.set(id, index);
  return indexes;
}
