import { Ajv, type ErrorObject, type ValidateFunction } from "ajv";
import { quote } from "../finding.js";

/** A way in which a value does not fit its schema. `path` leads from the root to the key or value at fault. */
export interface Fault {
  readonly code: string;
  readonly message: string;
  readonly hint: string;
  readonly path: readonly string[];
}

const validators = new WeakMap<object, ValidateFunction>();
const TYPES: Readonly<Record<string, string>> = {
  string: "text",
  array: "a list",
  object: "a mapping",
  boolean: "true or false",
  integer: "a whole number",
};

/** Checks a value. With `fromText`, numbers and booleans that are written as text are turned into what they mean, in place. */
export function schemaFaults(value: unknown, schema: object, fromText: boolean): Fault[] {
  const validate =
    validators.get(schema) ?? new Ajv({ allErrors: true, verbose: true, coerceTypes: fromText }).compile(schema);
  validators.set(schema, validate);
  const faults = validate(value) ? [] : (validate.errors ?? []).slice(0, 1000).map(faultOf);
  // The validator is cached, and its errors would keep the whole value alive.
  validate.errors = null;
  return faults;
}

function faultOf({ keyword, instancePath, params, parentSchema, message }: ErrorObject): Fault {
  const path = instancePath.split("/").slice(1);
  const name =
    path
      .map((step) => (/^\d+$/.test(step) ? `[${step}]` : `.${step}`))
      .join("")
      .slice(1) || "the top level";
  const { additionalProperty, missingProperty, allowedValues, type } = params as Record<string, string | undefined>;
  if (keyword === "additionalProperties" && additionalProperty !== undefined) {
    const known = Object.keys((parentSchema?.properties ?? {}) as object).join(", ");
    const message = `Unknown key ${quote(additionalProperty)} in ${name}.`;
    return { code: "unknown-key", message, hint: `The keys here are ${known}.`, path: [...path, additionalProperty] };
  }
  if (keyword === "required") {
    return { code: "missing-key", message: `"${missingProperty}" is missing from ${name}.`, hint: "Add it.", path };
  }
  const wanted =
    keyword === "enum"
      ? `must be one of ${String(allowedValues).replaceAll(",", ", ")}`
      : keyword === "type"
        ? `must be ${TYPES[type ?? ""] ?? type}`
        : keyword === "pattern"
          ? "must not be empty"
          : message;
  return { code: "invalid-value", message: `The value of ${name} ${wanted}.`, hint: "Correct the value.", path };
}
