import type { Classified } from "@brunchkit/interview/internal";
import type { Context } from "./context.js";

export const reconcileJobName = (specId: string): string => `reconcile ${specId}`;

/**
 * Has a spec's new needs classified in the background. If that fails they stay open, `spec.getStatus` says why, and no
 * agent is paid to fail again until `reconcileNow` is called.
 */
export function reconcileLater({ options, store, agents, background }: Context, specId: string): void {
  const earlier = background.job(reconcileJobName(specId));
  if (options.reconcile === false || earlier?.problem !== undefined) return;
  if (!store().hasUnclassifiedNeeds(specId)) return;
  background.start(reconcileJobName(specId), async (signal) => {
    if (earlier?.problem !== undefined) throw new Error(earlier.problem);
    return store().classifyNeeds(specId, agents(signal));
  });
}

/** Takes its turn among the background's, so that no need is classified twice. */
export function reconcileNow({ store, agents, background, signal }: Context, specId: string): Promise<Classified> {
  let giveUp = (): void => undefined;
  return new Promise<Classified>((resolve, reject) => {
    signal.addEventListener("abort", (giveUp = () => reject(signal.reason)));
    background.start(reconcileJobName(specId), async () => {
      try {
        signal.throwIfAborted();
        resolve(await store().classifyNeeds(specId, agents(signal)));
      } catch (error) {
        reject(error);
        if (!signal.aborted) throw error;
      }
    });
  }).finally(() => signal.removeEventListener("abort", giveUp));
}
