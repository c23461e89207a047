import planV1 from "./plan-v1.json" with { type: "json" };

/** Each plan format's JSON Schema, by `schema_version`. A released file never changes: a new format is a new entry. */
export const registry: Readonly<Record<number, object>> = Object.freeze({ 1: planV1 });
