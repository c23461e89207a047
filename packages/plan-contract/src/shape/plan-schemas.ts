import { registry } from "../../../../schema/registry.js";

/** The JSON Schema of each version of the plan format, by `schema_version`. */
export const planSchemas: Readonly<Record<number, object>> = registry;
