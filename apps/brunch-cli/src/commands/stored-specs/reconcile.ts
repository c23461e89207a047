import type { Workspace } from "@brunchkit/capabilities/workspace";
import { EXIT, type Outcome } from "../../outcome.js";
import { mark } from "../../render/messages.js";
import { renderApplied, renderDoubts, renderNeeds, renderStale } from "../../render/stored-specs/needs.js";
import { renderNextAfterChange } from "../../render/stored-specs/next-steps.js";
import { paragraphs } from "../../render/text.js";
import { canAsk } from "../../terminal/ask.js";
import type { Session } from "../../terminal/session.js";
import { type Classification, classify } from "./classify.js";
import { walkNeeds } from "./walk-needs.js";
import { type ModelFlags, withWorkspace } from "./with-workspace.js";

interface ReconcileFlags extends ModelFlags {
  readonly apply?: number;
  readonly confirm?: number;
}

export const reconcile = (session: Session, specId: string, flags: ReconcileFlags): Promise<Outcome> =>
  withWorkspace(session, flags, async (workspace) => {
    const needId = flags.apply ?? flags.confirm;
    if (needId !== undefined) {
      const action = flags.apply === undefined ? "confirm" : "apply";
      const applied = await workspace.call("need.resolve", { specId, needId, action });
      const { json, text } = await currentState(session, workspace, specId, "in full");
      const colors = session.outColors;
      const said =
        action === "confirm"
          ? `${mark("done", colors)} Need ${needId} is settled, and its item stays as it is.`
          : renderApplied({ ...applied, needs: [] }, colors);
      return { exit: EXIT.done, json: { ok: true, ...json, diff: applied.diff }, text: paragraphs(said, text) };
    }

    let last: Classification = {};
    /** Once it has failed, it is not tried again at each step. */
    async function classifyNew(): Promise<void> {
      const { needs } = await workspace.call("spec.read", { specId });
      if (last.problem === undefined && needs.some(({ verdict }) => !verdict))
        last = await classify(session, workspace, specId, flags);
      session.signal.throwIfAborted();
    }
    await classifyNew();
    const walks = canAsk() && process.stdout.isTTY && !session.json;
    if (walks) await walkNeeds(session, workspace, { specId, classifyNew });
    const { json, text } = await currentState(session, workspace, specId, walks ? "briefly" : "in full");
    const ok = json.needs.length === 0;
    return {
      exit: ok ? EXIT.done : EXIT.notDone,
      json: { ok, ...json, confirmed: last.confirmed ?? 0, unclassified: last.problem },
      text: walks ? `\n${text}` : text,
    };
  });

async function currentState(
  { outColors: colors }: Session,
  { call }: Workspace,
  specId: string,
  listed: "briefly" | "in full",
) {
  const spec = await call("spec.read", { specId });
  const status = await call("spec.getStatus", { specId });
  const { revision, needs } = spec;
  const { staleSlices } = status;
  return {
    json: { specId, revision, needs, staleSlices },
    text: paragraphs(
      (listed === "briefly" ? renderDoubts(needs, colors) : renderNeeds(spec, colors)) ||
        `${mark("done", colors)} Nothing in ${specId} is in doubt.`,
      renderStale(staleSlices, colors),
      renderNextAfterChange(status, colors, listed === "briefly" ? [] : needs),
    ),
  };
}
