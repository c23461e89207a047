import { useEffect, useEffectEvent, useMemo, useState } from "react";
import { useDraft } from "../parts/use-draft.js";
import { call, type CallError, type CapabilityName, type InputOf, type OutputOf, replyTo } from "./call.js";
import { queries } from "./queries.js";

export interface SlowCall<Name extends CapabilityName> {
  readonly start: (input: InputOf<Name>) => void;
  /** Forgets the call, and how it ended. */
  readonly reset: () => void;
  readonly isPending: boolean;
  readonly input: InputOf<Name> | undefined;
  readonly data: OutputOf<Name> | undefined;
  readonly error: CallError | undefined;
  /** What the call that failed was given. */
  readonly failedInput: InputOf<Name> | undefined;
}

interface StoredCall<Name extends CapabilityName> {
  readonly id: string;
  readonly input: InputOf<Name>;
  readonly data?: OutputOf<Name>;
}

/** The calls that were made since the page was loaded, until their replies are taken. */
const made = new Map<string, Promise<unknown>>();

/**
 * A call that is slow and paid for. The tab remembers it under `key`, so after a reload, or on another page, it is
 * still waited for and its output is still shown. Coming back only asks for the reply, and so never spends.
 */
export function useSlowCall<Name extends CapabilityName>(
  name: Name,
  { key = "", onDone }: { key?: string; onDone?: (data: OutputOf<Name>, input: InputOf<Name>) => void } = {},
): SlowCall<Name> {
  const [json, keep] = useDraft(`call ${name} ${key}`);
  const kept = useMemo(() => (json ? (JSON.parse(json) as StoredCall<Name>) : undefined), [json]);
  const [error, setError] = useState<CallError>();
  const [failedInput, setFailedInput] = useState<InputOf<Name>>();
  const awaited = kept?.data ? undefined : kept?.id;
  const succeed = useEffectEvent((data: OutputOf<Name>) => {
    if (!kept) return;
    keep(JSON.stringify({ ...kept, data }));
    onDone?.(data, kept.input);
  });
  const fail = useEffectEvent((problem: CallError) => {
    setError(problem);
    setFailedInput(kept?.input);
    // A reload cuts the request off too, and the next page must still wait for it.
    if (problem.failure.code !== "unreachable") keep("");
  });
  useEffect(() => {
    if (awaited === undefined) return undefined;
    let isShown = true;
    const reply = (made.get(awaited) ?? replyTo(awaited)) as Promise<OutputOf<Name>>;
    reply
      .finally(() => {
        made.delete(awaited);
        return queries.invalidateQueries();
      })
      .then(
        (data) => isShown && succeed(data),
        (problem: CallError) => isShown && fail(problem),
      );
    return () => void (isShown = false);
  }, [awaited]);
  return {
    start(input) {
      const id = crypto.randomUUID();
      made.set(id, call(name, input, id));
      setError(undefined);
      keep(JSON.stringify({ id, input }));
    },
    reset: () => {
      setError(undefined);
      keep("");
    },
    isPending: awaited !== undefined && !error,
    input: kept?.input,
    data: kept?.data,
    error,
    failedInput,
  };
}
