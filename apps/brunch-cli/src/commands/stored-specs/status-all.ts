import { EXIT, type Outcome } from "../../outcome.js";
import { renderOverview } from "../../render/stored-specs/overview.js";
import type { Session } from "../../terminal/session.js";
import { withWorkspace } from "./with-workspace.js";

/** As far back as a spec's runs are known. */
const RUNS = 50;

export const statusAll = (session: Session): Promise<Outcome> =>
  withWorkspace(session, {}, async ({ call }) => {
    const { specs } = await call("spec.list", {});
    const owned = new Set(specs.flatMap(({ runIds }) => runIds));
    const runs = (await call("run.list", { limit: RUNS })).runs.filter(({ runId }) => !owned.has(runId));
    const { questions } = await call("chat.listQuestions", {});
    const overview = { specs, runs, questions };
    return { exit: EXIT.done, json: overview, text: renderOverview(overview, session.outColors) };
  });
