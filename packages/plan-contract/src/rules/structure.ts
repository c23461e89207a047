import { didYouMean, nearest, quote, withCommas } from "@brunchkit/documents/internal";
import type { Plan } from "../plan.js";
import { error, type Rule, subject, warning } from "./rule.js";

export const unknownProfile: Rule = function* ({ plan: { profile }, profiles }) {
  if (!profile || !profiles || profiles.includes(profile)) return;
  const hint = `${didYouMean(nearest(profile, profiles))}The profiles are: ${profiles.join(", ") || "none"}.`;
  yield error("unknown-profile", ["profile"], `There is no profile ${quote(profile)}.`, hint);
};

export const noSlices: Rule = function* ({ plan }) {
  if (plan.slices.length > 0) return;
  const hint = 'Under "slices", add one with an id, an epic_id, a definition and a verification target.';
  yield error("no-slices", ["slices"], "The plan has no slices, so there is nothing to build.", hint);
};

export const sliceMissingEpic: Rule = function* ({ plan, epicIds, sliceIds, isFaulty }) {
  if (isFaulty(["epics"])) return;
  for (const [index, { id, epic_id }] of plan.slices.entries()) {
    if (epic_id === "" || epicIds.has(epic_id)) continue;
    const fact = sliceIds.has(epic_id) ? "is a slice, not an epic" : "is not an epic in the plan";
    yield error(
      "slice-missing-epic",
      ["slices", index, "epic_id"],
      `${subject("slice", id)} belongs to ${quote(epic_id)}, which ${fact}.`,
      `${didYouMean(nearest(epic_id, epicIds.keys()))}Name one of the plan's epics, or add the epic under "epics".`,
    );
  }
};

export const sliceMissingVerification: Rule = function* ({ plan, isFaulty }) {
  for (const [index, { id, expect_red, verification }] of plan.slices.entries()) {
    if (!expect_red || verification.length > 0 || isFaulty(["slices", index, "expect_red"])) continue;
    yield error(
      "slice-missing-verification",
      ["slices", index, "verification"],
      `${subject("slice", id)} has no target, so nothing could show that it is done.`,
      "Add verification: [{ kind: unit-test, target: <test file> }], or expect_red: false if it adds no behaviour.",
    );
  }
};

export const probeAndReachability: Rule = function* ({ plan }) {
  for (const [index, { id, probe, reachability }] of plan.epics.entries()) {
    if (!probe || !reachability) continue;
    yield warning(
      "probe-and-reachability",
      ["epics", index, "reachability"],
      `${subject("epic", id)} has both "probe" and "reachability", and needs only one: "reachability" asks an agent to write a probe.`,
      'Keep "probe" if you know how the app starts, and "reachability" if you do not.',
    );
  }
};

export const emptyEpic: Rule = function* ({ plan }) {
  if (plan.slices.length === 0) return;
  const sizes = epicSizes(plan);
  for (const [index, { id, verification, probe, reachability, examples }] of plan.epics.entries()) {
    if (id === "" || sizes.has(id) || verification.length + examples.length > 0 || probe || reachability) continue;
    const message = `${subject("epic", id)} has no slices and checks nothing.`;
    yield warning("empty-epic", ["epics", index], message, "Name it in a slice's epic_id, or remove it.");
  }
};

export const missingIntegrationSeam: Rule = function* ({ plan, emitted }) {
  const sizes = sizesOfTestedEpics(plan);
  for (const [index, { id, verification }] of plan.epics.entries()) {
    const size = sizes.get(id) ?? 0;
    if (id === "" || size < 2 || verification.some(({ kind }) => kind === "integration-test")) continue;
    yield (emitted ? error : warning)(
      "multi-slice-epic-missing-integration-seam",
      ["epics", index, "verification"],
      `${subject("epic", id)} has ${withCommas(size)} slices and no integration test to show that they work together.`,
      "Give the epic verification: [{ kind: integration-test, target: <test file> }].",
    );
  }
};

/** As `epicSizes`, less slices of only docs or refactors, which add nothing that an integration test could show. */
export const sizesOfTestedEpics = (plan: Plan): Map<string, number> =>
  epicSizes({
    ...plan,
    slices: plan.slices.filter(({ expect_red, verification }) => expect_red || verification.length > 0),
  });

/** How many slices name each epic. */
export function epicSizes({ slices }: Plan): Map<string, number> {
  const sizes = new Map<string, number>();
  for (const { epic_id } of slices) sizes.set(epic_id, (sizes.get(epic_id) ?? 0) + 1);
  return sizes;
}
