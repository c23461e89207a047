import { CapabilityError } from "@brunchkit/capabilities";
import { EXIT, type Outcome } from "../../outcome.js";
import { renderReview } from "../../render/stored-specs/review.js";
import type { Session } from "../../terminal/session.js";
import { type ModelFlags, withWorkspace } from "./with-workspace.js";

export const review = (session: Session, specId: string, { model = true, ...flags }: ModelFlags): Promise<Outcome> =>
  withWorkspace(session, flags, async ({ call, checkAgent }) => {
    const { items } = await call("spec.getStatus", { specId });
    if (model && items > 0) session.say(`Reviewing ${specId}: ${await checkAgent().catch(offerNoModel)}`);
    const { revision, findings } = await call("spec.review", { specId, model });
    const ok = findings.length === 0;
    return {
      exit: ok ? EXIT.done : EXIT.notDone,
      json: { ok, specId, revision, model, findings },
      text: renderReview({ specId, revision, model, findings }, session.outColors),
    };
  });

function offerNoModel(error: unknown): never {
  if (!(error instanceof CapabilityError)) throw error;
  const offer = "--no-model reviews the structure alone, with no agent.";
  throw new CapabilityError(
    error.kind,
    error.findings.map((finding) => ({ ...finding, hint: finding.hint ? `${finding.hint}\n${offer}` : offer })),
  );
}
