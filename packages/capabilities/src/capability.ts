import type * as S from "effect/Schema";
import type { BareContext, Context } from "./workspace/context.js";

/** One operation. All that any front end needs to know of it is declared here, and no front end keeps a list of names. */
export interface Capability<Input, Output, Given = never> {
  readonly description: string;
  /** `all` is the terminal, the page, MCP and JSON lines. `person` is the first two, and never another agent. */
  readonly offeredTo: "all" | "person";
  readonly input: S.Schema<Input>;
  /** Only for one that changes nothing and spends nothing. A page calls it again when one of these topics changes. */
  readonly reads?: readonly Topic[];
  /** It is slow, and paid for. A reloaded page or a second tab that asks the same meanwhile waits for the one answer. */
  readonly sharesCalls?: boolean;
  /** It needs `allowLand`: always, or when one of these fields is set. */
  readonly lands?: true | readonly string[];
  readonly run: (input: Input, context: Given) => Output | Promise<Output>;
}

/** An operation for the terminal alone. Its input can hold callbacks and has no schema, so no server can offer it. */
export interface TerminalCapability<Input, Output> {
  readonly offeredTo: "terminal";
  readonly run: (input: Input) => Output | Promise<Output>;
}

/** What can change under a page: the stored specs, the plan and the settings, or the runs. */
export type Topic = "specs" | "plan" | "runs";

/** Declares one that needs an open workspace. The type that it gives leaves the context out, which is not public. */
export const capability = <Input, Output extends object>(
  definition: Capability<Input, Output, Context>,
): Capability<Input, Output> => definition;

/** Declares one that needs no open workspace, so that a terminal can call it even while brunch.yaml is invalid. */
export const bareCapability = <Input, Output extends object>(
  definition: Capability<Input, Output, BareContext>,
): Capability<Input, Output> => definition;

export const terminalCapability = <Input, Output>(
  run: (input: Input) => Output | Promise<Output>,
): TerminalCapability<Input, Output> => ({ offeredTo: "terminal", run });
