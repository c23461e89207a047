import { EXIT, type Outcome } from "../../outcome.js";
import { renderSpecList } from "../../render/stored-specs/overview.js";
import type { Session } from "../../terminal/session.js";
import { withWorkspace } from "./with-workspace.js";

export const list = (session: Session): Promise<Outcome> =>
  withWorkspace(session, {}, async ({ call }) => {
    const { specs } = await call("spec.list", {});
    return { exit: EXIT.done, json: { specs }, text: renderSpecList(specs, session.outColors) };
  });
