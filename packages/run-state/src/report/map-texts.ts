import type { RunState } from "../run-state.js";

/**
 * A copy of a run with every text changed, and without the fields that are named. Secrets and paths are taken out in
 * this way, before anything is rendered: once a text has been cut or escaped, they can no longer be recognised.
 */
export function mapTexts(state: RunState, change: (text: string) => string, leftOut: readonly string[] = []): RunState {
  const copy = (value: unknown): unknown => {
    if (typeof value === "string") return change(value);
    if (typeof value !== "object" || value === null) return value;
    if (Array.isArray(value)) return value.map(copy);
    if (value instanceof Set) return new Set([...value].map(copy));
    if (value instanceof Map) return new Map([...value].map(([key, each]) => [copy(key), copy(each)]));
    const fields = Object.entries(value).filter(([name]) => !leftOut.includes(name));
    // A password may well be a part of a word such as "completed".
    return Object.fromEntries(fields.map(([name, each]) => [name, name === "status" ? each : copy(each)]));
  };
  return copy(state) as RunState;
}
