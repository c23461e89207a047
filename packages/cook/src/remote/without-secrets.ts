import { redactSecrets } from "@brunchkit/agent-host/prompt";
import type { Environment } from "@brunchkit/sandbox";

/** The fields that quote an agent or a program. Paths, ids and the names of tests are compared, so they stay as they are. */
const PROSE: ReadonlySet<string> = new Set([
  "summary",
  "detail",
  "question",
  "dispute",
  "notes",
  "failures",
  "message",
  "title",
  "reason",
]);

/** A unit's state or a step's result, fit to leave this machine, which alone knows its own secrets. */
export function withoutSecrets<Json>(json: Json, env: Environment): Json {
  const clean = (value: unknown, field: string): unknown => {
    if (typeof value === "string") return PROSE.has(field) ? redactSecrets(value, env) : value;
    if (Array.isArray(value)) return value.map((each) => clean(each, field));
    // A probe is run as it is written.
    if (typeof value !== "object" || value === null || field === "grounded") return value;
    return Object.fromEntries(Object.entries(value).map(([name, each]) => [name, clean(each, name)]));
  };
  return clean(json, "") as Json;
}
