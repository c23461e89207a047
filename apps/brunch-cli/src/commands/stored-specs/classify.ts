import { CapabilityError } from "@brunchkit/capabilities";
import type { OutputOf, Workspace } from "@brunchkit/capabilities/workspace";
import { plural } from "../../render/text.js";
import type { Session } from "../../terminal/session.js";
import type { ModelFlags } from "./with-workspace.js";

/** `needs` are those left open by a classification that was finished. Otherwise `problem` says why it was not. */
export interface Classification extends Partial<OutputOf<"need.classify">> {
  readonly problem?: string;
}

/** Has the agent classify a spec's needs, and says how that goes. A person can settle them without it, so it fails no command. */
export async function classify(
  { say, signal }: Session,
  { call, checkAgent }: Workspace,
  specId: string,
  { model = true }: ModelFlags,
): Promise<Classification> {
  if (!model) return { problem: "--no-model was given." };
  let label: string | undefined;
  try {
    label = await checkAgent();
    say(`Classifying the needs: ${label}`);
    const classified = await call("need.classify", { specId });
    if (classified.confirmed > 0) say(`It confirmed ${plural(classified.confirmed, "need")}, with no change to make.`);
    return classified;
  } catch (error) {
    if (!signal.aborted && !(error instanceof CapabilityError)) throw error;
    const problem = signal.aborted ? "Interrupted." : (error as CapabilityError).message;
    const cause = signal.aborted ? "" : label === undefined ? ", as no agent is set up" : ", as the agent failed";
    say(`The needs stay unclassified${cause}: ${problem}`);
    return { problem };
  }
}
