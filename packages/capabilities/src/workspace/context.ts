import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { consult } from "@brunchkit/agent-host/consult";
import type { CookOptions, Survey } from "@brunchkit/cook";
import { type Agents, hasSpecStore, openSpecStore, type SpecStore } from "@brunchkit/interview";
import { badInput } from "../capability-error.js";
import { type AgentOptions, type Desk, openDesk } from "../desk.js";
import { openPurse, type Purse } from "../purse.js";
import { type Background, openBackground } from "./background.js";
import { openOwnPlans, type OwnPlans } from "./own-plans.js";

/** Where a workspace is, and with which agent. A `budget` is for all that it spends, on chats, plans and runs together. */
export interface WorkspaceOptions extends Omit<AgentOptions, "purse">, Pick<CookOptions, "connect"> {
  /** Lets the interviewer search the web. It needs the built-in agent. */
  readonly research?: boolean | undefined;
  /** Whose changes these are, where a call does not say. `person` by default. */
  readonly author?: string | undefined;
  /** Called with a chat's next turn as far as it has been written, where the agent can say. */
  readonly onDraft?: ((draft: { readonly chatId: string; readonly text: string }) => void) | undefined;
  /** The caller is the user, and no other agent, so it may set the key. */
  readonly personal?: boolean | undefined;
  /** Lets calls change the checkout, an `out` folder or a remote. Give false where the calls are another agent's. */
  readonly allowLand?: boolean | undefined;
  /** False leaves needs unclassified until `need.classify` is called. */
  readonly reconcile?: boolean | undefined;
}

/** What the calls of one workspace share. */
export interface Shared {
  readonly root: string;
  readonly options: WorkspaceOptions & { readonly purse: Purse; readonly allowLand: boolean };
  /** It is empty, and in memory, until something is to be `made`. */
  readonly store: (wish?: "made") => SpecStore;
  readonly agents: (signal: AbortSignal) => Agents;
  /** Rejects if no agent is set up. It spends nothing. */
  readonly desk: () => Promise<Desk>;
  /** Has the agent made afresh at the next call, as after a change of key. */
  readonly dismiss: () => void;
  readonly background: Background;
  readonly ownPlans: OwnPlans;
  readonly release: () => void;
}

/** What a capability is given. `signal` is that of its own call. */
export interface Context extends Shared {
  readonly signal: AbortSignal;
}

export function share(site: Survey, given: WorkspaceOptions): Shared {
  const options = { ...given, purse: openPurse(given.budget), allowLand: given.allowLand ?? true };
  const { root } = site;
  let [onDisk, empty]: (SpecStore | undefined)[] = [];
  let [hiring, copies]: [Promise<Desk> | undefined, string | undefined] = [undefined, undefined];
  let copying: Promise<string | undefined> = Promise.resolve(undefined);

  function desk(): Promise<Desk> {
    hiring ??= openDesk(site, options, "chats").then((hired) => {
      if (!options.research || hired.agent.researches) return hired;
      throw badInput(
        "bad-option",
        `--research needs the built-in agent, and this is ${hired.agent.label}.`,
        "Drop it, or pass --agent anthropic.",
      );
    });
    // A key may have been given by the next call.
    hiring.catch(() => (hiring = undefined));
    return hiring;
  }
  function code(): Promise<string | undefined> {
    const copy = (): Promise<string | undefined> =>
      site.copyHead((copies ??= realpathSync(mkdtempSync(path.join(tmpdir(), "brunch-code-")))));
    return (copying = copying.then(copy, copy));
  }
  return {
    root,
    options,
    desk,
    dismiss: () => (hiring = undefined),
    store: (wish) =>
      onDisk ??
      (wish === "made" || hasSpecStore(root, given.env)
        ? (onDisk = openSpecStore(root, given.env))
        : (empty ??= openSpecStore())),
    agents: (signal) => ({
      ask: async (question) => (await desk()).ask((consultant) => consult(consultant, question), signal),
      code,
      research: options.research,
      signal,
    }),
    background: openBackground(options.signal),
    ownPlans: openOwnPlans(root, given.env),
    release() {
      for (const store of [onDisk, empty]) store?.close();
      if (copies !== undefined) rmSync(copies, { recursive: true, force: true });
    },
  };
}
