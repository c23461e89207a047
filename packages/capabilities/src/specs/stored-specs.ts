import { createHash } from "node:crypto";
import { lstatSync } from "node:fs";
import type { FileFinding } from "@brunchkit/cook";
import type { SpecStore } from "@brunchkit/interview";
import type { Plan } from "@brunchkit/plan-contract";
import { rethrow } from "../capability-error.js";
import type { ReadSpec } from "./read-spec.js";

/** Whether a name is a stored spec's id. A file or a folder of that name comes first. */
export const isSpecId = (name: string): boolean =>
  /^spec-[1-9]\d*$/.test(name) && !lstatSync(name, { throwIfNoEntry: false });

/** Knows a plan again by the part of the spec that it carries, however its slices have been edited since. */
export const planKey = ({ spec }: Plan): string =>
  createHash("sha256")
    .update(
      JSON.stringify([
        spec?.title,
        [spec?.requirements, spec?.criteria].map((items) => items?.map(({ id, content }) => [id, content.trim()])),
      ]),
    )
    .digest("hex");

/** A stored spec to plan, with warnings of what is unsettled in it, and the way to record its plan. */
export async function storedSource(
  root: string,
  specId: string,
): Promise<ReadSpec & { readonly planned: (plan: Plan) => Promise<void> }> {
  const { revision, ...read } = await withStore(root, (store) => {
    const spec = store.readSpec(specId);
    return { spec, revision: spec.revision, findings: unsettled(store, specId) };
  });
  const planned = (plan: Plan): Promise<void> =>
    withStore(root, (store) =>
      store.recordPlanning(specId, {
        revision,
        key: planKey(plan),
        slices: plan.slices.map(({ id, derived_from }) => ({ id, derived_from })),
      }),
    );
  return { ...read, planned };
}

/** What a plan's stored spec now says otherwise. There is nothing to say of a plan that came from no stored spec. */
export const staleWarnings = (root: string, plan: Plan): Promise<string[]> =>
  withStore(root, (store) => {
    const key = planKey(plan);
    return store.listSpecs().flatMap(({ specId }) => {
      const planning = store.planningsOf(specId).find((each) => each.key === key);
      const stale = planning ? store.staleSlices(specId, { ...planning, slices: plan.slices }) : [];
      const named = stale.slice(0, 10).map(({ slice, causedBy }) => `${slice} (${causedBy.join(", ")})`);
      return stale.length === 0
        ? []
        : `${specId} has changed since this plan was made, so these slices are stale: ${named.join(", ")}${stale.length > 10 ? ", …" : ""}. \`brunch plan ${specId} --force\` plans it again.`;
    });
  });

function unsettled(store: SpecStore, specId: string): FileFinding[] {
  const warning = (code: string, message: string, hint: string): FileFinding => ({
    code,
    severity: "warning",
    message,
    hint,
  });
  const doubted = [...new Set(store.openNeeds(specId).map(({ code }) => code))];
  const interview = store.listChats(specId).find((chat) => chat.kind === "interview");
  return [
    ...(doubted.length > 0
      ? [
          warning(
            "open-needs",
            `These items of ${specId} are in doubt after an edit: ${doubted.slice(0, 20).join(", ")}.`,
            `Run \`brunch spec reconcile ${specId}\`.`,
          ),
        ]
      : []),
    ...(interview && interview.phase !== "done"
      ? [
          warning(
            "open-interview",
            `The interview for ${specId} is not finished.`,
            `Run \`brunch interview ${specId}\`.`,
          ),
        ]
      : []),
  ];
}

/** The database's native library is loaded only where a stored spec is in play. */
async function withStore<A>(root: string, use: (store: SpecStore) => A): Promise<A> {
  const { hasSpecStore, openSpecStore } = await import("@brunchkit/interview");
  let store: SpecStore | undefined;
  try {
    return use((store = openSpecStore(hasSpecStore(root) ? root : undefined)));
  } catch (error) {
    return rethrow(error);
  } finally {
    store?.close();
  }
}
