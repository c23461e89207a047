import type { JsonObject } from "@brunchkit/agent-host/internal";
import type { Consultation } from "@brunchkit/agent-host/consult";
import * as Either from "effect/Either";
import * as JSONSchema from "effect/JSONSchema";
import { ArrayFormatter } from "effect/ParseResult";
import * as S from "effect/Schema";

/** How the store reaches an agent. */
export interface Agents {
  /** Puts a question, as `consult` does, and rejects if no answer comes. */
  readonly ask: <A>(question: Consultation<A>) => Promise<A>;
  /** A copy of the repository's code, for agents to read. Undefined where there is none. */
  readonly code?: (() => Promise<string | undefined>) | undefined;
  /** Lets the interviewer search the web. */
  readonly research?: boolean | undefined;
  /** Called with the words of the assistant's turn as far as they have been written, where the agent can say. */
  readonly onDraft?: ((text: string) => void) | undefined;
  /** The signal that makes `ask` reject, so that an abort is not taken for a failure of the observer. */
  readonly signal?: AbortSignal | undefined;
}

/** A question whose answer has a shape, and perhaps faults beyond that. */
export interface Question<A> extends Pick<Consultation<A>, "role" | "unit" | "prompt" | "tool" | "cwd" | "research"> {
  readonly shape: S.Schema<A>;
  readonly faults?: (answer: A) => readonly string[];
  /** Where in the answer its words for the person may be, each as a path of keys. */
  readonly spoken?: readonly (readonly string[])[];
}

export const NonBlank = S.String.pipe(S.pattern(/\S/, { description: "text that is not blank" }));

export const askAgent = <A>(
  { ask, onDraft }: Agents,
  { shape, faults, spoken, ...question }: Question<A>,
): Promise<A> =>
  ask({
    ...question,
    schema: jsonSchemaOf(shape),
    onDraft: onDraft && spoken && ((partial) => onDraft(spoken.map((keys) => textAt(partial, keys)).join(""))),
    judge: (result) =>
      Either.flatMap(decode(shape, result), (answer) => {
        const found = faults?.(answer) ?? [];
        return found.length > 0 ? Either.left(found) : Either.right(answer);
      }),
    hint: "All that was said is kept. Try again, or with another --agent.",
  });

function textAt(partial: JsonObject, keys: readonly string[]): string {
  const found = keys.reduce<unknown>((value, key) => (value as JsonObject | null | undefined)?.[key], partial);
  return typeof found === "string" ? found : "";
}

/** A value in its shape, or each place where it is not. An unknown key is a fault. */
export const decode = <A>(shape: S.Schema<A>, value: unknown): Either.Either<A, string[]> =>
  Either.mapLeft(S.decodeUnknownEither(shape, { errors: "all", onExcessProperty: "error" })(value), (error) =>
    ArrayFormatter.formatErrorSync(error).map(
      ({ path, message }) => `${path.join(".") || "the value"}: ${message.slice(0, 300)}`,
    ),
  );

/** A shape as JSON Schema, for an agent or a client of tools. */
export function jsonSchemaOf<A>(shape: S.Schema<A>): JsonObject {
  const { $schema: _, ...schema } = JSONSchema.make(shape);
  return schema;
}
