import type { TreeCursor } from "@vscode/tree-sitter-wasm";

/** A node of a syntax tree, as a plain value that outlives the parser's own tree. Comments are not in it. */
export interface Syntax {
  readonly type: string;
  /** What it is to its parent, such as `body` or `left`. */
  readonly field: string | undefined;
  /** False for a keyword or punctuation, whose type is its text. */
  readonly named: boolean;
  readonly text: string;
  readonly start: number;
  readonly end: number;
  readonly line: number;
  readonly lastLine: number;
  readonly parent: Syntax | undefined;
  readonly children: readonly Syntax[];
  /** It is, or holds, something that the grammar does not know. */
  readonly broken: boolean;
}

/** Gives a node another type or field than its grammar does. */
export type Relabel = (node: Pick<Syntax, "type" | "text">) => Partial<Pick<Syntax, "type" | "field">>;

/** How deep a tree may be. What reads a tree is recursive. */
export const MAX_DEPTH = 500;

/** Copies the tree under a cursor, or gives nothing if it is too deep. */
export function readSyntax(cursor: TreeCursor, text: string, relabel?: Relabel): Syntax | undefined {
  let tooDeep = false;
  const read = (parent: Syntax | undefined, depth: number): Syntax => {
    const { nodeType: type, startIndex: start, endIndex: end } = cursor;
    const children: Syntax[] = [];
    const node = {
      type,
      field: cursor.currentFieldName ?? undefined,
      named: cursor.nodeIsNamed,
      text: text.slice(start, end),
      start,
      end,
      line: cursor.startPosition.row + 1,
      lastLine: cursor.endPosition.row + 1,
      parent,
      children,
      broken: type === "ERROR" || cursor.nodeIsMissing,
    };
    Object.assign(node, relabel?.(node));
    tooDeep ||= depth > MAX_DEPTH;
    if (tooDeep || !cursor.gotoFirstChild()) return node;
    do if (!cursor.nodeType.endsWith("comment")) children.push(read(node, depth + 1));
    while (cursor.gotoNextSibling());
    cursor.gotoParent();
    node.broken ||= children.some((child) => child.broken);
    return node;
  };
  const root = read(undefined, 0);
  return tooDeep ? undefined : root;
}

/** The first child that is in one of these fields. */
export const field = (node: Syntax | undefined, ...names: readonly string[]): Syntax | undefined =>
  node?.children.find((child) => child.field !== undefined && names.includes(child.field));

/** The children that are not keywords or punctuation. */
export const parts = (node: Syntax | undefined): readonly Syntax[] => node?.children.filter(({ named }) => named) ?? [];

/** Whether a node is of one of these types. */
export const is = (node: Syntax | undefined, types: readonly string[]): boolean =>
  node !== undefined && node.named && types.includes(node.type);

/** The nearest node above that passes a test. */
export function above(node: Syntax, test: (each: Syntax) => boolean): Syntax | undefined {
  for (let each = node.parent; each !== undefined; each = each.parent) if (test(each)) return each;
  return undefined;
}

/** Whether a node, or any under it, passes a test. */
export const holds = (node: Syntax, test: (each: Syntax) => boolean): boolean =>
  test(node) || node.children.some((child) => holds(child, test));

const BRACKETS = ["parenthesized_expression", "parenthesized_statements", "condition_clause"];

/** An expression without the brackets around it. */
export function bare(node: Syntax): Syntax {
  const [only, second] = parts(node);
  return is(node, BRACKETS) && only !== undefined && second === undefined ? bare(only) : node;
}

/** An expression with the brackets around it. */
export const bracketed = (node: Syntax): Syntax =>
  node.parent !== undefined && is(node.parent, BRACKETS) ? bracketed(node.parent) : node;
