import type { ErrorObject } from "ajv";
import { fieldsOf, itemsOf, pointerSteps } from "../fields.js";
import type { DocumentPath } from "../finding.js";
import { nearest } from "../nearest.js";

/** Takes the place of a value that the reader refused. It fits no type, and its faults need no second finding. */
export const REFUSED = Symbol("refused");

/** One way in which a document does not fit its schema. */
export interface Fault {
  readonly error: ErrorObject;
  readonly path: DocumentPath;
  /** For an unknown key, the path of the known key that it is likely a slip for. */
  readonly meant?: DocumentPath;
}

/** Far more than are listed, since each also tells the rules what to pass over; a wrong file can hold millions. */
const MAX_FAULTS = 20_000;

/** Keywords whose errors only repeat those of the schemas inside them. */
const WRAPPERS = new Set(["propertyNames", "if"]);

/** Gives each of the validator's errors the path of the very key or value at fault. */
export function faultsOf(errors: readonly ErrorObject[], root: unknown): Fault[] {
  return errors
    .slice(0, MAX_FAULTS)
    .filter(({ keyword }) => !WRAPPERS.has(keyword))
    .map((error) => {
      const parent = pathOf(error.instancePath, root);
      const { additionalProperty, missingProperty } = fieldsOf(error.params);
      const key = additionalProperty ?? missingProperty ?? error.propertyName;
      if (typeof key !== "string") return { error, path: parent };
      const suggestion = key === additionalProperty ? nearest(key, knownKeys(error)) : undefined;
      return { error, path: [...parent, key], meant: suggestion === undefined ? undefined : [...parent, suggestion] };
    });
}

export const knownKeys = (error: ErrorObject): string[] =>
  Object.keys(fieldsOf(fieldsOf(error.parentSchema).properties));

/** A pointer spells an index and a key alike; only the value tells them apart. */
function pathOf(pointer: string, root: unknown): DocumentPath {
  let node = root;
  return pointerSteps(pointer).map((step) => {
    const isIndex = Array.isArray(node);
    node = isIndex ? itemsOf(node)[Number(step)] : fieldsOf(node)[step];
    return isIndex ? Number(step) : step;
  });
}
