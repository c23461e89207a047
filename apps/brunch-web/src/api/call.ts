import type { Failure } from "@brunchkit/capabilities/http";
import type { CapabilityName, InputOf, OutputOf } from "@brunchkit/capabilities/workspace";

export type { CapabilityName, InputOf, OutputOf };

/** A call that failed, in Brunch's own words. */
export class CallError extends Error {
  readonly failure: Failure;

  constructor(failure: Failure) {
    super(failure.message);
    this.failure = failure;
  }
}

export const call = <Name extends CapabilityName>(name: Name, input: InputOf<Name>): Promise<OutputOf<Name>> =>
  post(name, input);

export async function post<Output>(route: string, input: object): Promise<Output> {
  const response = await fetch(`api/${route}`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(input),
  }).catch(() => {
    throw new CallError({
      code: "unreachable",
      message: "Brunch cannot be reached.",
      hint: "Check that `brunch ui` is still running.",
    });
  });
  if (!response.ok) throw new CallError({ code: "refused", message: await response.text() });
  const reply = (await response.json()) as { ok: true; output: Output } | { ok: false; error: Failure };
  if (reply.ok) return reply.output;
  throw new CallError(reply.error);
}
