import { isAlias, isCollection, isMap, isScalar, type ParsedNode, type Scalar, type YAMLMap } from "yaml";
import type { Finding } from "../finding.js";
import { MAX_FINDINGS, PLAN_LIMITS } from "../limits.js";
import { capFindings } from "../wording/cap-findings.js";
import { quote } from "../wording/quote.js";
import { inReadingOrder, type PositionAt } from "./positions.js";
import { isUnsafeInteger, refusal, tooDeep, unsafeInteger } from "./refusals.js";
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
  "A key must be text, and this one is a list or a mapping.",
  "If this is text, such as {{name}}, put it in quotes.",
);

/** Reads the part of YAML 1.2 in which every value is written where it is used and means one thing. */
export function yamlTree(text: string, at: PositionAt): Parsed {
  const syntax = yamlSyntax(text, at);
  const findings = [...syntax.findings];
  const path: (string | number)[] = [];

  // In a file that looks like JSON, YAML would quietly join a comment to the key or value that follows it.
  const likeJson = isCollection(syntax.root) && syntax.root.flow === true;
  const isComment = ({ type, source }: Scalar.Parsed): boolean => likeJson && type === "PLAIN" && COMMENT.test(source);

  function refuse(offset: number, finding: Finding): Tree {
    if (findings.length <= MAX_FINDINGS) findings.push({ ...finding, path: [...path], ...at(offset) });
    return { kind: "refused", offset };
  }

  function convert(node: ParsedNode | null, emptyAt: number): Tree {
    if (!node) return { kind: "scalar", offset: emptyAt, value: null };
    const [offset, end] = node.range;
    if (isAlias(node)) return { kind: "refused", offset };
    if (isScalar(node)) return scalar(node, offset);
    if (path.length >= PLAN_LIMITS.depth) return refuse(offset, tooDeep);
    if (isMap(node)) return mapping(node, offset);
    return {
      kind: "list",
      offset,
      end,
      items: node.items.map((item, index) => under(index, () => convert(item, offset))),
    };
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
    if (typeof value === "number" && isUnsafeInteger(value, source)) return refuse(offset, unsafeInteger(source));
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
        if (!isAlias(key)) refuse(keyOffset, complexKey);
        continue;
      }
      const first = entries.get(key.source);
      if (key.source === "<<" && key.type === "PLAIN") refuse(keyOffset, mergeKey);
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

const duplicateKey = (key: string, firstLine: number): Finding =>
  refusal(
    "duplicate-key",
    `Duplicate key ${quote(key)}: it is already set on line ${firstLine}.`,
    'Keep one of the two. If a new list item starts here, it needs a "- ".',
  );
