import { EXIT, type Outcome } from "../../outcome.js";
import { renderNext } from "../../render/stored-specs/layout.js";
import { renderLedger } from "../../render/stored-specs/ledger.js";
import type { Session } from "../../terminal/session.js";
import { itemCode } from "./item-code.js";
import { withWorkspace } from "./with-workspace.js";

export const log = (session: Session, specId: string, given: string | undefined): Promise<Outcome> =>
  withWorkspace(session, {}, async ({ call }) => {
    const colors = session.outColors;
    const { changesets } = await call("changeset.log", { specId, code: given && itemCode(given) });
    const next = renderNext(
      [
        changesets.length > 0
          ? ["See it as it is now", `brunch spec show ${specId}`]
          : ["Draw it out", `brunch interview ${specId}`],
      ],
      colors,
    );
    const text = `${renderLedger(changesets, colors) || `${specId} has no changes yet.`}\n\n${next}`;
    return { exit: EXIT.done, json: { specId, changesets }, text };
  });
