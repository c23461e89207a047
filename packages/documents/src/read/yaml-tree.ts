import { type Alias, isAlias, isCollection, isMap, isScalar, type ParsedNode, type Scalar, type YAMLMap } from "yaml";
import { capFindings, type Finding, inReadingOrder, MAX_FINDINGS, refusal } from "../finding.js";
import type { PositionAt } from "../position.js";
import { printable } from "../quote.js";
import { type Dialect, duplicateKey, tooDeep, tooMany, unsafeInteger } from "./dialect.js";
import type { Entry, Parsed, Tree } from "./tree.js";
import { yamlSyntax } from "./yaml-syntax.js";

const mergeKey = refusal("yaml-merge-key", "The YAML merge key << is not allowed.", "Write the keys out in full.");
const COMMENT = /^\/[/*]/;
const jsonComment = refusal(
  "syntax-error",
  "This is not valid YAML or JSON: the line has a // or /* comment.",
  "Remove it, or start it with #.",
);
const complexKey = refusal(
  "invalid-key",
  "A key must be text, and this one is a list, a mapping or an alias.",
  "If this is text, such as {{name}}, put it in quotes.",
);
const unknownAlias = (name: string): Finding =>
  refusal(
    "yaml-alias",
    `The YAML alias *${printable(name)} names no anchor above it.`,
    "Correct the name. If this is text, put it in quotes.",
  );

/** Reads one document of YAML 1.2, and refuses what the dialect does not allow. */
export function yamlTree(text: string, at: PositionAt, dialect: Dialect): Parsed {
  const syntax = yamlSyntax(text, at, dialect);
  const findings = [...syntax.findings];
  const path: (string | number)[] = [];
  const anchors = new Map<string, { readonly tree: Tree; readonly values: number }>();
  let values = 0;

  // In a file that looks like JSON, YAML would quietly join a comment to the key or value that follows it.
  const likeJson = isCollection(syntax.root) && syntax.root.flow === true;
  const isComment = ({ type, source }: Scalar.Parsed): boolean => likeJson && type === "PLAIN" && COMMENT.test(source);

  function refuse(offset: number, finding: Finding): Tree {
    if (findings.length <= MAX_FINDINGS) findings.push({ ...finding, path: [...path], ...at(offset) });
    return { kind: "refused", offset };
  }

  function convert(node: ParsedNode | null, emptyAt: number): Tree {
    if (!node) return { kind: "scalar", offset: emptyAt, value: null };
    if (isAlias(node)) return aliased(node);
    const before = values++;
    const tree = written(node);
    if (node.anchor) anchors.set(node.anchor, { tree, values: values - before });
    return tree;
  }

  function written(node: Exclude<ParsedNode, Alias.Parsed>): Tree {
    const [offset, end] = node.range;
    if (isScalar(node)) return scalar(node, offset);
    if (path.length >= dialect.depth) return refuse(offset, tooDeep(dialect));
    if (isMap(node)) return mapping(node, offset);
    const items = node.items.map((item, index) => under(index, () => convert(item, offset)));
    return { kind: "list", offset, end, items };
  }

  function aliased({ source, range: [offset] }: Alias.Parsed): Tree {
    if (!dialect.allows.includes("yaml-alias")) return { kind: "refused", offset };
    const anchor = anchors.get(source);
    if (!anchor) return refuse(offset, unknownAlias(source));
    // A few aliases of aliases can stand for billions of values, so each counts for all that it repeats.
    values += anchor.values;
    return values > dialect.values ? refuse(offset, tooMany(dialect.values, "values")) : anchor.tree;
  }

  function under(step: string | number, build: () => Tree): Tree {
    path.push(step);
    const tree = build();
    path.pop();
    return tree;
  }

  function scalar(node: Scalar.Parsed, offset: number): Tree {
    const { value, source } = node;
    const [, end] = node.range;
    if (isComment(node)) return refuse(offset, jsonComment);
    const unsafe = unsafeInteger(value, source, dialect);
    if (unsafe) return refuse(offset, unsafe);
    if (typeof value === "number" || typeof value === "boolean" || value === null) {
      return { kind: "scalar", offset, end, value, source };
    }
    return { kind: "scalar", offset, end, value: source };
  }

  function mapping(node: YAMLMap.Parsed, offset: number): Tree {
    const entries = new Map<string, Entry>();
    for (const { key, value } of node.items) {
      const [keyOffset, keyEnd] = key.range;
      if (!isScalar(key)) {
        // An alias that is not allowed has its finding already.
        if (!isAlias(key) || dialect.allows.includes("yaml-alias")) refuse(keyOffset, complexKey);
        continue;
      }
      const first = entries.get(key.source);
      const isMergeKey = key.source === "<<" && key.type === "PLAIN";
      if (isMergeKey && !dialect.allows.includes("yaml-merge-key")) refuse(keyOffset, mergeKey);
      else if (isComment(key)) refuse(keyOffset, jsonComment);
      else if (first) under(key.source, () => refuse(keyOffset, duplicateKey(key.source, at(first.keyOffset).line)));
      else entries.set(key.source, { keyOffset, keyEnd, value: under(key.source, () => convert(value, keyOffset)) });
    }
    return { kind: "mapping", offset, end: node.range[1], entries };
  }

  const tree = syntax.root === undefined ? undefined : convert(syntax.root, 0);
  const unreadable = findings.some(({ code }) => code === "syntax-error");
  return { tree: unreadable ? undefined : tree, findings: capFindings(findings.sort(inReadingOrder)) };
}
