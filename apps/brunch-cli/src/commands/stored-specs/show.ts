import { EXIT, type Outcome } from "../../outcome.js";
import { renderItem } from "../../render/stored-specs/item.js";
import { renderStoredSpec } from "../../render/stored-specs/stored-spec.js";
import type { Session } from "../../terminal/session.js";
import { itemCode } from "./item-code.js";
import { withWorkspace } from "./with-workspace.js";

export const show = (session: Session, specId: string, given: string | undefined): Promise<Outcome> =>
  withWorkspace(session, {}, async ({ call }) => {
    const spec = await call("spec.read", { specId });
    if (given === undefined) {
      const status = await call("spec.getStatus", { specId });
      const { state, reason, staleSlices } = status;
      const text = renderStoredSpec(spec, status, session.outColors);
      return { exit: EXIT.done, json: { ...spec, state, reason, staleSlices }, text };
    }
    const code = itemCode(given);
    const needs = spec.needs.filter((need) => need.code === code);
    const view = { specId, ...(await call("item.read", { specId, code })), needs };
    return { exit: EXIT.done, json: view, text: renderItem(view, session.outColors) };
  });
