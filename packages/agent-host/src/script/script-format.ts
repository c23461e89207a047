import type { JsonObject } from "../agent.js";

/** Fixed edits, by unit (or "*") and role. */
export interface Script {
  readonly version: 1;
  readonly units: Readonly<Record<string, Readonly<Record<string, readonly Action[]>>>>;
}

/** What a script does on one attempt, in the order of these fields. */
export interface Action {
  readonly say?: string;
  readonly sleep_ms?: number;
  readonly copy?: string;
  readonly write?: Readonly<Record<string, string>>;
  readonly append?: Readonly<Record<string, string>>;
  readonly delete?: readonly string[];
  readonly result?: JsonObject;
}

/** The largest script, and the largest file that one may copy or append to. */
export const MAX_MIB = 16;

const mapOf = (values: object): object => ({ type: "object", additionalProperties: values });

const action = {
  type: "object",
  additionalProperties: false,
  properties: {
    say: { type: "string" },
    sleep_ms: { type: "integer", minimum: 0, maximum: 86_400_000 },
    copy: { type: "string", minLength: 1 },
    write: mapOf({ type: "string" }),
    append: mapOf({ type: "string" }),
    delete: { type: "array", items: { type: "string" } },
    result: { type: "object" },
  },
};

/** The JSON Schema of a script. */
export const scriptSchema: object = {
  type: "object",
  additionalProperties: false,
  required: ["version", "units"],
  properties: { version: { const: 1 }, units: mapOf(mapOf({ type: "array", minItems: 1, items: action })) },
};
