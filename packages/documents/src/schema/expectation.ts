import { type Fields, fieldsOf, isFields, itemsOf, pointerSteps } from "../fields.js";

/** What a schema expects at one place in a document: just enough of it to read a scalar as its author meant. */
export interface Expectation {
  readonly types: ReadonlySet<unknown>;
  /** The keys that are named here, and those of them that must be present. */
  readonly keys: ReadonlySet<string>;
  readonly required: readonly unknown[];
  /** The values of an enum; empty for anything else. */
  readonly choices: readonly unknown[];
  /** Whether this is a list whose items mean different things by their place. */
  readonly isTuple: boolean;
  /** Whether a number or a boolean here can only have been meant as text. */
  wantsText(value: number | boolean): boolean;
  /** Whether the key is refused here, whatever its value. */
  refuses(key: string): boolean;
  atKey(key: string): Expectation;
  atIndex(index: number): Expectation;
}

/** The expectation at a schema's root. Those beneath it are worked out as they are met, since a schema may recur. */
export function expectationOf(root: object): Expectation {
  function expect(schemas: readonly unknown[]): Expectation {
    const parts = [...expand(schemas, root, new Set())];
    const types = new Set(parts.flatMap(typesOf));
    const named = new Set(parts.flatMap((part) => Object.keys(fieldsOf(part.properties))));
    const patterned = parts.some((part) => part.patternProperties !== undefined);
    const closed = !patterned && parts.some((part) => part.additionalProperties === false);
    const tupleLength = Math.max(0, ...parts.map((part) => itemsOf(part.items).length));

    const children = new Map<string | number | undefined, Expectation>();
    const child = (slot: string | number | undefined, select: (part: Fields) => unknown[]): Expectation => {
      const found = children.get(slot) ?? expect(parts.flatMap(select));
      children.set(slot, found);
      return found;
    };
    return {
      types,
      keys: named,
      required: parts.flatMap((part) => itemsOf(part.required)),
      choices: parts.flatMap((part) => itemsOf(part.enum)),
      isTuple: tupleLength > 0,
      wantsText: (value) =>
        types.has("string") && !types.has(typeof value) && !(types.has("integer") && Number.isInteger(value)),
      refuses: (key) => closed && !named.has(key),
      atKey: (key) => child(patterned || named.has(key) ? key : undefined, (part) => forKey(part, key)),
      atIndex: (index) => child(Math.min(index, tupleLength), (part) => [forIndex(part, index)]),
    };
  }
  return expect([root]);
}

/** The schemas, with all that they refer to or combine. */
function expand(schemas: readonly unknown[], root: object, parts: Set<Fields>): Set<Fields> {
  for (const schema of schemas) {
    if (!isFields(schema) || parts.has(schema)) continue;
    parts.add(schema);
    const { $ref, allOf, anyOf, oneOf } = schema;
    const referred = typeof $ref === "string" && $ref.startsWith("#") ? resolve($ref, root) : undefined;
    expand([referred, schema.then, schema.else, ...[allOf, anyOf, oneOf].flatMap(itemsOf)], root, parts);
  }
  return parts;
}

const resolve = (reference: string, root: object): unknown =>
  pointerSteps(decodeURIComponent(reference)).reduce<unknown>(
    (node, step) => (Array.isArray(node) ? itemsOf(node)[Number(step)] : fieldsOf(node)[step]),
    root,
  );

function typesOf(schema: Fields): unknown[] {
  if (schema.type !== undefined) return [schema.type].flat();
  return ("const" in schema ? [schema.const] : itemsOf(schema.enum)).map((value) => typeof value);
}

function forKey(schema: Fields, key: string): unknown[] {
  const properties = fieldsOf(schema.properties);
  const matches = Object.entries(fieldsOf(schema.patternProperties))
    .filter(([pattern]) => new RegExp(pattern, "u").test(key))
    .map(([, each]) => each);
  if (Object.hasOwn(properties, key)) matches.push(properties[key]);
  return matches.length > 0 ? matches : [schema.additionalProperties];
}

const forIndex = ({ items, additionalItems }: Fields, index: number): unknown =>
  Array.isArray(items) ? (itemsOf(items)[index] ?? additionalItems) : items;
