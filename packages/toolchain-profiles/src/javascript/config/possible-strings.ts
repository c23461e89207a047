import type { CallExpression, MemberExpression, NewExpression, Node } from "@babel/types";
import { join } from "../../repo-path.js";
import { nameOf, nodesIn } from "./parse-source.js";

/** What each name in a file may stand for: an expression, a function, or a string that it was called with. */
export type Scope = ReadonlyMap<string, readonly (Node | string)[]>;

/** The names that a file declares, at any depth. A config is short, and seldom uses one name for two things. */
export function scopeOf(tree: Node): Scope {
  const scope = new Map<string, Node[]>();
  const bind = (name: Node, value: Node) => scope.set(nameOf(name), [...(scope.get(nameOf(name)) ?? []), value]);
  for (const node of nodesIn(tree)) {
    if (node.type === "VariableDeclarator" && node.init) bind(node.id, node.init);
    if (node.type === "AssignmentExpression" && node.left.type === "Identifier") bind(node.left, node.right);
    if (node.type === "FunctionDeclaration" && node.id) bind(node.id, node);
  }
  return scope;
}

/**
 * The strings that an expression may be or list, without running it. Both sides of a condition count, and what cannot
 * be known gives none. The file's own folder is ".", so a path that is built from it comes out relative.
 */
export function possibleStrings(node: Node | null | undefined, scope: Scope): string[] {
  const of = (...nodes: readonly (Node | null | undefined)[]) => nodes.flatMap((each) => possibleStrings(each, scope));
  if (!node) return [];
  if (node.type === "StringLiteral") return [node.value];
  if (node.type === "RegExpLiteral") return [node.pattern];
  if (node.type === "ArrayExpression") return of(...node.elements);
  if (node.type === "ConditionalExpression") return of(node.consequent, node.alternate);
  if (node.type === "LogicalExpression") return node.operator === "&&" ? of(node.right) : of(node.left, node.right);
  if (node.type === "SpreadElement" || node.type === "AwaitExpression") return of(node.argument);
  if (node.type === "Identifier") return ofName(node.name, scope);
  if (node.type === "MemberExpression") return ofMember(node, scope);
  if (node.type === "CallExpression" || node.type === "NewExpression") return ofCall(node, scope);
  if (node.type === "BinaryExpression" && node.operator === "+") return combined([of(node.left), of(node.right)], "");
  if (node.type === "TemplateLiteral") {
    const parts = node.quasis.flatMap(({ value }, index) => {
      const inserted = node.expressions[index];
      return [[value.cooked ?? value.raw], inserted ? of(inserted) : [""]];
    });
    return combined(parts, "");
  }
  const inner = withoutTypes(node);
  return inner === node ? [] : of(inner);
}

/** Stands for the file itself, of whose path only the folder matters. */
const OWN_FILE = "./config";

/** Conditions multiply, and a config must not be able to exhaust memory. */
const MOST_COMBINATIONS = 256;

const combined = (parts: readonly (readonly string[])[], separator: string): string[] =>
  parts
    .reduce<string[][]>(
      (starts, part) => starts.flatMap((start) => part.map((each) => [...start, each])).slice(0, MOST_COMBINATIONS),
      [[]],
    )
    .map((each) => each.join(separator));

const withoutTypes = (node: Node): Node =>
  node.type === "TSAsExpression" || node.type === "TSSatisfiesExpression" || node.type === "TSNonNullExpression"
    ? withoutTypes(node.expression)
    : node;

/** A name is out of scope while it is looked up, so that one defined by itself ends. */
const without = (scope: Scope, name: string): Scope => new Map([...scope, [name, []]]);

const nodesNamed = (name: string, scope: Scope): Node[] =>
  (scope.get(name) ?? []).filter((each) => typeof each !== "string").map(withoutTypes);

function ofName(name: string, scope: Scope): string[] {
  if (name === "__dirname") return ["."];
  if (name === "__filename") return [OWN_FILE];
  const inner = without(scope, name);
  return (scope.get(name) ?? []).flatMap((each) => (typeof each === "string" ? each : possibleStrings(each, inner)));
}

function ofMember({ object, property }: MemberExpression, scope: Scope): string[] {
  const key = nameOf(property);
  if (object.type === "MetaProperty") return key === "dirname" ? ["."] : /^(url|filename)$/.test(key) ? [OWN_FILE] : [];
  if (key === "pathname" || key === "href") return possibleStrings(object, scope);
  return nodesNamed(nameOf(object), scope)
    .flatMap((each) => (each.type === "ObjectExpression" ? each.properties : []))
    .flatMap((each) => (each.type === "ObjectProperty" && nameOf(each.key) === key ? each.value : []))
    .flatMap((value) => possibleStrings(value, without(scope, nameOf(object))));
}

function ofCall({ callee, arguments: given }: CallExpression | NewExpression, scope: Scope): string[] {
  const name = nameOf(callee);
  const values = given.map((each) => possibleStrings(each, scope));
  const [first = [], second = []] = values;
  const own = callee.type === "Identifier" ? nodesNamed(name, scope).filter(isFunction) : [];
  if (own.length > 0) return own.flatMap((each) => returnedBy(each, values, without(scope, name)));

  const subject = callee.type === "MemberExpression" ? possibleStrings(callee.object, scope) : [];
  const fromHere = (path: string): string => join(path) || ".";
  if (name === "cwd") return ["."];
  if (name === "dirname") return first.map((path) => fromHere(`${path}/..`));
  if (name === "join" || name === "resolve") return combined(values, "/").map(fromHere);
  if (name === "URL") return combined([second, [".."], first], "/").map(fromHere);
  if (name === "filter" || name === "toString") return subject;
  if (name === "map" && given[0]) {
    const mappers = [given[0], ...nodesNamed(nameOf(given[0]), scope)].filter(isFunction);
    return mappers.length > 0 ? mappers.flatMap((each) => returnedBy(each, [subject], scope)) : subject;
  }
  // Such as `fileURLToPath` and `concat`, which hand on what they are given.
  return [...subject, ...values.flat()];
}

const isFunction = (node: Node) =>
  node.type === "ArrowFunctionExpression" || node.type === "FunctionExpression" || node.type === "FunctionDeclaration";

function returnedBy(
  { params, body }: { readonly params: readonly Node[]; readonly body: Node },
  values: readonly (readonly string[])[],
  scope: Scope,
): string[] {
  const bound = params.map((param, index): [string, readonly string[]] =>
    param.type === "RestElement"
      ? [nameOf(param.argument), combined(values.slice(index), "/")]
      : [nameOf(param), values[index] ?? []],
  );
  const results =
    body.type === "BlockStatement"
      ? nodesIn(body, isFunction).flatMap((node) => (node.type === "ReturnStatement" ? [node.argument] : []))
      : [body];
  return results.flatMap((result) => possibleStrings(result, new Map([...scope, ...bound])));
}
