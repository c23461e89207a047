import { type Fields, fieldsOf, itemsOf } from "../fields.js";
import type { Finding } from "../finding.js";
import { didYouMean, nearest } from "../nearest.js";
import { pathName, printable, quote } from "../quote.js";
import { type Fault, knownKeys, REFUSED } from "./faults.js";

type Wording = Pick<Finding, "code" | "message" | "hint">;

/** One finding for each value at fault, in words for the document's author rather than the schema's. */
export function* shapeFindings(faults: readonly Fault[], subject: string): Generator<Finding> {
  const misspelt = new Set(faults.flatMap(({ meant }) => (meant ? [JSON.stringify(meant)] : [])));
  const reported = new Set<string>();
  for (const fault of faults) {
    const { error, path } = fault;
    const where = JSON.stringify(path);
    if (error.data === REFUSED || reported.has(where) || (error.keyword === "required" && misspelt.has(where)))
      continue;
    reported.add(where);
    const { code, message, hint } = wording(fault, subject);
    yield { code, severity: "error", message, hint, path };
  }
}

function wording({ error, path, meant }: Fault, subject: string): Wording {
  const schema = fieldsOf(error.parentSchema);
  const params = fieldsOf(error.params);
  const key = String(path.at(-1));
  const name = path.length > 0 ? pathName(path) : subject.charAt(0).toUpperCase() + subject.slice(1);
  const parent = path.length > 1 ? pathName(path.slice(0, -1)) : subject;
  const invalid = (rule: string, hint: string): Wording =>
    error.propertyName === undefined
      ? { code: "invalid-value", message: `${name} is ${describe(error.data)}, but ${rule}.`, hint }
      : { code: "invalid-key", message: `The key ${quote(key)} in ${parent} ${rule}.`, hint: "Rename the key." };

  switch (error.keyword) {
    case "additionalProperties": {
      const known = knownKeys(error).filter((each) => each !== "$schema");
      const suggestion = meant && String(meant.at(-1));
      return {
        code: "unknown-key",
        message: `Unknown key ${quote(key)} in ${parent}.`,
        hint: known.length > 0 ? `${didYouMean(suggestion)}The keys here are ${known.join(", ")}.` : "Remove it.",
      };
    }
    case "required":
      return {
        code: "missing-key",
        message: `${quote(key)} is missing or empty in ${parent}.`,
        hint: explained(`Add ${quote(key)} with a value.`, fieldsOf(fieldsOf(schema.properties)[key])),
      };
    case "type": {
      const types = [schema.type].flat().map(String);
      const wanted = types.map((type) => TYPE_NAMES[type] ?? type).join(" or ");
      return {
        code: "wrong-type",
        message: `${name} is ${describe(error.data)}, but must be ${wanted}.`,
        hint: typeHint(error.data, types, schema) ?? explained(`Write ${wanted} here.`, schema),
      };
    }
    case "enum":
    case "const": {
      const allowed = (error.keyword === "enum" ? itemsOf(schema.enum) : [schema.const]).map(String);
      if (allowed.length === 1) return invalid(`must be ${allowed[0]}`, `Write ${allowed[0]} here.`);
      const suggestion = typeof error.data === "string" ? nearest(error.data, allowed) : undefined;
      return invalid(`must be one of: ${allowed.join(", ")}`, `${didYouMean(suggestion)}Use one of those, as spelt.`);
    }
    case "not":
    case "pattern": {
      const form = typeof schema.description === "string" ? asPhrase(schema.description) : undefined;
      if (form) return invalid(`does not have the expected form: ${form}`, "Rewrite it in that form.");
      if (error.keyword === "not") break;
      if (schema.pattern === "\\S") return invalid("must not be blank", "Give it a value.");
      return invalid(`must match ${String(schema.pattern)}`, "Rewrite it to match the pattern.");
    }
    case "minLength":
    case "minItems":
      if (params.limit === 1) return invalid("must not be empty", explained("Give it a value.", schema));
      break;
    case "minimum":
    case "maximum": {
      const bound = `${error.keyword === "minimum" ? "at least" : "at most"} ${String(params.limit)}`;
      return invalid(`must be ${bound}`, explained(`Use a number that is ${bound}.`, schema));
    }
  }
  return invalid(error.message?.replace("NOT", "not") ?? "is not allowed", explained("Change or remove it.", schema));
}

const TYPE_NAMES: Readonly<Record<string, string>> = {
  object: "a mapping",
  array: "a list",
  string: "text",
  integer: "a whole number",
  number: "a number",
  boolean: "true or false",
  null: "empty",
};

function describe(value: unknown): string {
  if (typeof value === "string") return quote(value);
  if (typeof value === "number" || typeof value === "boolean") return String(value);
  if (Array.isArray(value)) return value.length === 0 ? "an empty list" : "a list";
  return value === null || value === undefined ? "empty" : "a mapping";
}

/** The fix for the slips that YAML invites. */
function typeHint(value: unknown, types: readonly string[], schema: Fields): string | undefined {
  if (value === null) return 'Give it a value or remove it. To mean the word null, write "null".';
  if (types.includes("string") && typeof value === "object") {
    return 'If this is text that contains ": " or starts with a bracket, put it in quotes.';
  }
  if (typeof value !== "string") return undefined;
  if (types.includes("array") && fieldsOf(schema.items).type === "string") {
    return `Put the items in brackets, with commas between them: [${printable(value)}].`;
  }
  const numeric = (types.includes("integer") || types.includes("number")) && /^-?\d+$/.test(value);
  return numeric || (types.includes("boolean") && /^(true|false)$/.test(value)) ? "Remove the quotes." : undefined;
}

const explained = (hint: string, { description }: Fields): string =>
  typeof description === "string" ? `${hint} ${description}` : hint;

/** A description made to sit inside a sentence. */
const asPhrase = (description: string): string =>
  description.replace(/\.$/, "").replace(/^[A-Z](?![A-Z])/, (letter) => letter.toLowerCase());
