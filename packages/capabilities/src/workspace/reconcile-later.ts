import type { Context } from "./context.js";

export const reconciling = (specId: string): string => `reconcile ${specId}`;

/** Has a spec's new needs classified in the background. If that fails they stay open, and `spec.getStatus` says why. */
export function reconcileLater({ options, store, agents, background }: Context, specId: string): void {
  if (
    options.reconcile === false ||
    store()
      .openNeeds(specId)
      .every(({ verdict }) => verdict)
  )
    return;
  background.start(reconciling(specId), (signal) => store().classifyNeeds(specId, agents(signal)));
}
