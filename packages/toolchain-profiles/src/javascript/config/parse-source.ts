import { parse, type ParserPlugin } from "@babel/parser";
import type { Node } from "@babel/types";
import { orNothing } from "@brunchkit/documents/internal/or-nothing";

/** The syntax tree of a JavaScript or TypeScript file, in the dialect that its name implies. Undefined if it does not parse. */
export function parseSource(file: string, text: string): Node | undefined {
  const plugins: ParserPlugin[] = ["decorators-legacy", "decoratorAutoAccessors", "deprecatedImportAssert"];
  if (/\.[cm]?tsx?$/.test(file)) plugins.push("typescript");
  else if (text.includes("@flow")) plugins.push("flow");
  if (!/\.[cm]?ts$/.test(file)) plugins.push("jsx");
  return orNothing(() =>
    parse(text, { sourceType: "unambiguous", allowReturnOutsideFunction: true, attachComment: false, plugins }),
  );
}

/** A node and all that lie below it, in the order of the text, less those that are `skipped` and what they hold. */
export function nodesIn(node: Node, skipped: (node: Node) => boolean = () => false): Node[] {
  if (skipped(node)) return [];
  const values: unknown[] = Object.values(node);
  const children = values.flat().filter(isNode);
  return [node, ...children.flatMap((child) => nodesIn(child, skipped))];
}

/** The name that an identifier, a key or the last part of `a.b` spells; else "". */
export function nameOf(node: Node): string {
  if (node.type === "Identifier") return node.name;
  if (node.type === "StringLiteral") return node.value;
  return node.type === "MemberExpression" ? nameOf(node.property) : "";
}

const isNode = (value: unknown): value is Node => typeof value === "object" && value !== null && "type" in value;
