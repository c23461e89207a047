import { sizesOfTestedEpics } from "../rules/structure.js";
import { idsOf, type Measure, naming, sentences, share } from "./measure.js";

/** Whether each requirement leads to a slice, and each slice to a test. */
export const coverage: Measure = ({ plan: { spec, slices } }) => {
  const requirements = spec?.requirements ?? [];
  const built = new Set(slices.flatMap(({ derived_from }) => derived_from));
  const unbuilt = requirements.filter(({ id }) => !built.has(id));
  const untested = slices.filter(({ verification }) => verification.length === 0);
  const faults = sentences(
    naming("Requirements with no slice", idsOf(unbuilt)),
    naming("Slices with no target", idsOf(untested)),
  );
  return {
    value:
      share(requirements.length - unbuilt.length, requirements.length) *
      share(slices.length - untested.length, slices.length),
    note: faults || `Every slice has a target${requirements.length > 0 ? ", and every requirement a slice" : ""}.`,
  };
};

/** Whether slices that are built apart are also tested together. */
export const seams: Measure = ({ plan }) => {
  const sizes = sizesOfTestedEpics(plan);
  const joint = plan.epics.filter(({ id }) => (sizes.get(id) ?? 0) > 1);
  const open = joint.filter(({ verification }) => !verification.some(({ kind }) => kind === "integration-test"));
  return {
    value: share(joint.length - open.length, joint.length),
    note:
      naming("Epics of several slices with no integration test", idsOf(open)) ||
      "No epic of several slices lacks an integration test.",
  };
};
