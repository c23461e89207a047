import path from "node:path";
import { onTestFinished } from "vitest";
import { type Replies, startMessagesDouble } from "../../../tools/messages-double/index.js";
import type { Turns } from "../../../tools/testing/scripted-edits.js";
import { openWorkspace, type WorkspaceOptions } from "../src/workspace.js";
import { authored, proposes, workplace } from "./workplace.js";

export const ONE = proposes([authored("a", ["R1"])]);

const PRD = `# Values

## Requirements

- Export the value a.
  - [ ] Importing it gives "a".

## Constraints

- No dependencies.
`;

/** A workspace with `spec-1` in it: R1, its criterion AC1, and a constraint. Its scripted agent can plan and build that. */
export async function withSpec(units: Turns = {}, more: WorkspaceOptions = {}) {
  const here = workplace({ "PRD.md": PRD });
  const { dir, env, agent } = here.options({ planner: [ONE] }, units);
  async function open(others: WorkspaceOptions = {}) {
    const options = { dir, agent, confine: "off" as const, reconcile: false, ...more, ...others };
    const opened = await openWorkspace({ ...options, env: { ...env, ...options.env } });
    onTestFinished(opened.close);
    return opened;
  }
  const workspace = await open();
  const { call } = workspace;
  const { specId } = await call("spec.import", { path: "PRD.md" });
  const read = () => call("spec.read", { specId });
  return {
    ...workspace,
    here,
    open,
    specId,
    read,
    outside: (file: string) => path.join(here.outside, file),
    status: () => call("spec.getStatus", { specId }),
    edit: async (code: string, content: string) =>
      call("changeset.apply", {
        specId,
        baseRevision: (await read()).revision,
        changes: [{ op: "edit", code, content }],
      }),
    /** Cooks plan.yaml as it is proposed, and gives the run as it begins. */
    cook: async (terms: { budget?: number } = {}) => {
      const input = { review: "off", replan: "off", ...terms } as const;
      return call("run.cook", { ...input, approval: (await call("run.propose", input)).approval });
    },
    end: (runId?: string) => call("run.wait", { runId, timeoutMs: 200_000 }),
  };
}

/** The double, and the options that point a workspace at it. */
export async function api(replies: Replies) {
  const double = await startMessagesDouble(replies);
  onTestFinished(double.close);
  return { ...double, options: { agent: "anthropic", env: double.env } };
}
