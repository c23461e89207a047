import type { JsonObject } from "@brunchkit/agent-host";
import { survey } from "@brunchkit/cook";
import { badInput, rethrow } from "./capability-error.js";
import { refuseIfItLands, withoutFields } from "./workspace/allow-land.js";
import type { Capability } from "./workspace/capability.js";
import { CHAT_CAPABILITIES } from "./workspace/chat-capabilities.js";
import { type Context, share, type WorkspaceOptions } from "./workspace/context.js";
import { COOK_CAPABILITIES } from "./workspace/cook-capabilities.js";
import { LEDGER_CAPABILITIES } from "./workspace/ledger-capabilities.js";
import { NET_CAPABILITIES } from "./workspace/net-capabilities.js";
import { PLAN_CAPABILITIES } from "./workspace/plan-capabilities.js";
import { inputSchemaOf, readInput } from "./workspace/read-input.js";
import { RUN_CAPABILITIES } from "./workspace/run-capabilities.js";
import { RUN_DETAIL_CAPABILITIES } from "./workspace/run-detail-capabilities.js";
import { SETUP_CAPABILITIES } from "./workspace/setup-capabilities.js";
import { SPEC_CAPABILITIES } from "./workspace/spec-capabilities.js";

export type { WorkspaceOptions };
export type { HaltChat } from "./workspace/halt-chats.js";
export type { OpenQuestion } from "./workspace/open-questions.js";
export type { SpecStatus } from "./workspace/spec-status.js";

const CAPABILITIES = {
  ...SETUP_CAPABILITIES,
  ...SPEC_CAPABILITIES,
  ...LEDGER_CAPABILITIES,
  ...CHAT_CAPABILITIES,
  ...PLAN_CAPABILITIES,
  ...COOK_CAPABILITIES,
  ...RUN_CAPABILITIES,
  ...RUN_DETAIL_CAPABILITIES,
  ...NET_CAPABILITIES,
};

/** The name of a capability, as in `spec.read`. */
export type CapabilityName = keyof typeof CAPABILITIES;

/** What a capability takes. */
export type InputOf<Name extends CapabilityName> =
  (typeof CAPABILITIES)[Name] extends Capability<infer Input, infer _> ? Input : never;

/** What a capability gives. */
export type OutputOf<Name extends CapabilityName> =
  (typeof CAPABILITIES)[Name] extends Capability<infer _, infer Output> ? Output : never;

/** A capability, as a client is told of it. `reads` says that it changes nothing and spends nothing. */
export interface CapabilityListing {
  readonly name: CapabilityName;
  readonly description: string;
  readonly inputSchema: JsonObject;
  readonly reads: boolean;
}

/** A repository's specs, chats, plans and runs. Calls reject with a `CapabilityError`, or with the reason of a signal. */
export interface Workspace {
  /** The repository's root or, outside one, the folder. */
  readonly root: string;
  /** Whether calls may change the checkout, an `out` folder or a remote. */
  readonly allowLand: boolean;
  readonly call: <Name extends CapabilityName>(
    name: Name,
    input: InputOf<Name>,
    signal?: AbortSignal,
  ) => Promise<OutputOf<Name>>;
  /** As `call`, for a name and an input that come from outside. */
  readonly request: (name: string, input: unknown, signal?: AbortSignal) => Promise<object>;
  /** Gives the agent's label, or rejects if none is set up. It spends nothing. */
  readonly checkAgent: () => Promise<string>;
  /** Resolves when no run or classification is going on in the background. */
  readonly settled: () => Promise<void>;
  /** Interrupts all that is going on, and waits for it to end. It is safe to repeat. */
  readonly close: () => Promise<void>;
}

/** Every capability that is offered to another agent or, given a workspace, those and the fields that work in it. */
export const listCapabilities = (
  { allowLand }: Pick<Workspace, "allowLand"> = { allowLand: true },
): CapabilityListing[] =>
  Object.entries(CAPABILITIES).flatMap(([name, { description, input, reads = false, personal, lands = [] }]) => {
    const withheld = allowLand ? [] : lands;
    if (personal || withheld === true) return [];
    const inputSchema = withoutFields(inputSchemaOf(input as Capability<unknown, object>["input"]), withheld);
    return { name: name as CapabilityName, description, inputSchema, reads };
  });

/** Opens the workspace of the repository that holds `dir`. Nothing is written until something is to be stored. */
export async function openWorkspace(options: WorkspaceOptions = {}): Promise<Workspace> {
  const shared = share(await survey(options).catch(rethrow), options);
  const { background } = shared;
  const { allowLand } = shared.options;
  const names = Object.entries(CAPABILITIES).flatMap(([name, { personal }]) =>
    personal && !options.personal ? [] : name,
  );
  const calls = new Set<Promise<unknown>>();
  let closing: Promise<void> | undefined;

  async function perform(name: string, given: unknown, own: AbortSignal | undefined): Promise<object> {
    if (!names.includes(name))
      throw badInput(
        "unknown-capability",
        `There is no capability ${JSON.stringify(name.slice(0, 100))}.`,
        `There are: ${names.join(", ")}.`,
      );
    const { input, run, lands } = CAPABILITIES[name as CapabilityName] as Capability<unknown, object, Context>;
    const decoded = readInput(name, input, given);
    if (!allowLand) refuseIfItLands(name, { lands }, decoded);
    const signal = own ? AbortSignal.any([own, background.signal]) : background.signal;
    signal.throwIfAborted();
    return run(decoded, { ...shared, signal });
  }
  function request(name: string, given: unknown, own?: AbortSignal): Promise<object> {
    const call = perform(name, given, own)
      .catch(rethrow)
      .finally(() => calls.delete(call));
    calls.add(call);
    return call;
  }
  async function close(): Promise<void> {
    background.stop();
    await Promise.allSettled(calls);
    await background.settled();
    shared.release();
  }
  return {
    root: shared.root,
    allowLand,
    call: request as Workspace["call"],
    request,
    checkAgent: async () => (await shared.desk()).agent.label,
    settled: background.settled,
    close: () => (closing ??= close()),
  };
}
