import type { ErrorObject } from "ajv";

/** One way in which a value does not fit its schema. */
export interface SchemaProblem {
  readonly path: readonly string[];
  readonly message: string;
}

/** A validator's errors, reworded to name the key or the values that its own messages leave out. */
export function schemaProblems(errors: readonly ErrorObject[] | null | undefined, subject: string): SchemaProblem[] {
  return (errors ?? []).map(({ instancePath, keyword, message, params, parentSchema }) => {
    const path = instancePath
      .split("/")
      .slice(1)
      .map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
    const place = path.join(".") || subject;
    if (keyword === "additionalProperties") {
      const key = String(params["additionalProperty"]);
      const known = Object.keys((parentSchema?.["properties"] ?? {}) as object).join(", ");
      return { path: [...path, key], message: `${place} has the unknown key "${key}" (known: ${known})` };
    }
    const allowed: unknown = params["allowedValues"] ?? params["allowedValue"];
    return { path, message: `${place} ${message}${allowed === undefined ? "" : `: ${JSON.stringify(allowed)}`}` };
  });
}
