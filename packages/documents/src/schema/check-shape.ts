import { Ajv, type ValidateFunction } from "ajv";
import { capFindings, type DocumentPath, type Finding } from "../finding.js";
import type { Tree } from "../read/tree.js";
import { type Expectation, expectationOf } from "./expectation.js";
import { type Fault, faultsOf, REFUSED } from "./faults.js";
import { shapeFindings } from "./shape-findings.js";

export interface Shape {
  /** The document as plain JSON. It fits the schema only if there are no faults. */
  readonly value: unknown;
  readonly findings: readonly Finding[];
  /** Whether the value at this path, or one around it, is at fault, so that no rule should judge it. */
  readonly isFaulty: (path: DocumentPath) => boolean;
}

/** Reads a tree as the schema means it to be read, and says where it does not fit. */
export function checkShape(tree: Tree, schema: object): Shape {
  const value = toValue(tree, expectationOf(schema));
  const faults = faultsIn(value, schema);
  if (faults.length === 0) return { value, findings: [], isFaulty: () => false };
  const faulty = new Set(faults.flatMap(({ path, meant }) => (meant ? [path, meant] : [path]).map(pathKey)));
  return {
    value,
    findings: capFindings(shapeFindings(faults, "the document")),
    isFaulty: (path) => faulty.has(pathKey([])) || path.some((_, end) => faulty.has(pathKey(path.slice(0, end + 1)))),
  };
}

/** Where a value, taken exactly as it is, does not fit a schema. `subject` is what the messages call the whole value. */
export const schemaFindings = (value: unknown, schema: object, subject = "the document"): Finding[] =>
  capFindings(shapeFindings(faultsIn(value, schema), subject));

function faultsIn(value: unknown, schema: object): Fault[] {
  const validate = validatorFor(schema);
  const faults = validate(value) ? [] : faultsOf(validate.errors ?? [], value);
  // The validator is cached, and its errors would keep the whole document alive.
  validate.errors = null;
  return faults;
}

const pathKey = (path: DocumentPath): string => JSON.stringify(path);

const validators = new WeakMap<object, ValidateFunction>();

function validatorFor(schema: object): ValidateFunction {
  const validate =
    validators.get(schema) ??
    new Ajv({
      allErrors: true,
      verbose: true,
      ownProperties: true,
      strict: false,
      strictNumbers: true,
      logger: false,
      // Compiling the meta-schema would double the cost of a first call; a malformed keyword still throws.
      validateSchema: false,
      meta: false,
      code: { optimize: false },
    }).compile(schema);
  validators.set(schema, validate);
  return validate;
}

function toValue(tree: Tree, expected: Expectation): unknown {
  switch (tree.kind) {
    case "refused":
      return REFUSED;
    case "scalar": {
      const { value, source } = tree;
      return value !== null && typeof value !== "string" && expected.wantsText(value) ? source : value;
    }
    case "list":
      return tree.items.map((item, index) => toValue(item, expected.atIndex(index)));
    case "mapping": {
      const fields: [string, unknown][] = [];
      for (const [key, { value }] of tree.entries) {
        // A misspelt key is reported even when it is left empty.
        if (value.kind === "scalar" && value.value === null && !expected.refuses(key)) continue;
        fields.push([key, toValue(value, expected.atKey(key))]);
      }
      // Unlike assignment, this makes `__proto__` a key like any other.
      return Object.fromEntries(fields);
    }
  }
}
