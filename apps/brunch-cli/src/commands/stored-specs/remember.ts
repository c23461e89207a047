import { EXIT, type Outcome } from "../../outcome.js";
import { mark } from "../../render/news.js";
import { renderNext, titleOf } from "../../render/stored-specs/layout.js";
import type { Session } from "../../terminal/session.js";
import { usageError } from "../../usage-error.js";
import { withWorkspace } from "./with-workspace.js";

export function remember(session: Session, brief: string): Promise<Outcome> {
  if (brief.trim() === "")
    throw usageError("bad-usage", "There is nothing to remember.", "Say what is wanted, in quotes.");
  return withWorkspace(session, {}, async ({ call }) => {
    const colors = session.outColors;
    const { specId } = await call("spec.create", { brief });
    const { title } = await call("spec.getStatus", { specId });
    const next = renderNext(
      [
        ["Take it up", `brunch interview ${specId}`],
        ["See all that waits", "brunch status --all"],
      ],
      colors,
    );
    return {
      exit: EXIT.done,
      json: { ok: true, specId, title },
      text: `${mark("done", colors)} Kept as the draft ${specId}: ${titleOf({ title })}\n\n${next}`,
    };
  });
}
