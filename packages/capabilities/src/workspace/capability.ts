import type * as S from "effect/Schema";
import type { Context } from "./context.js";

/** One operation, as every front end offers it. */
export interface Capability<Input, Output, Given = never> {
  readonly description: string;
  readonly input: S.Schema<Input>;
  /** It changes nothing, and spends nothing. */
  readonly reads?: boolean;
  /** Only for a person at the page, and never offered to another agent. */
  readonly personal?: boolean;
  /** It needs `allowLand`: always, or when one of these fields is set. */
  readonly lands?: true | readonly string[];
  readonly run: (input: Input, context: Given) => Output | Promise<Output>;
}

/** The type that it gives leaves the context out, so that a workspace's insides are no part of the declarations. */
export const capability = <Input, Output extends object>(
  definition: Capability<Input, Output, Context>,
): Capability<Input, Output> => definition;
