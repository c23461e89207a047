import { Composer, CST, type ErrorCode, Lexer, type ParsedNode, Parser } from "yaml";
import { type Finding, MAX_FINDINGS, refusal } from "../finding.js";
import type { PositionAt } from "../position.js";
import { printable } from "../quote.js";
import { type Dialect, tooDeep, tooMany } from "./dialect.js";
import { strayText } from "./stray-text.js";

/** The first document's root, which is null for an empty file and absent for one that cannot be read. */
export interface Syntax {
  readonly root?: ParsedNode | null;
  readonly findings: readonly Finding[];
}

const IF_TEXT = "If this is text, put it in quotes.";
const FORBIDDEN: Partial<Record<CST.TokenType, readonly [code: string, hint: string]>> = {
  anchor: ["yaml-anchor", `Remove it, and write the value out wherever it is used. ${IF_TEXT}`],
  alias: ["yaml-alias", `Write the value out in full. ${IF_TEXT}`],
  tag: ["yaml-tag", `Remove it. ${IF_TEXT}`],
};

const SYNTAX_HINTS: Partial<Record<ErrorCode, string>> = {
  TAG_RESOLVE_FAILED: `Remove the tag. ${IF_TEXT}`,
  TAB_AS_INDENT: "Indent with spaces.",
  BAD_INDENT: "Line this up with its siblings, and close every bracket and quote above it.",
  BLOCK_AS_IMPLICIT_KEY: 'Put text that contains ": " in quotes, and line keys up with their siblings.',
  MULTILINE_IMPLICIT_KEY: 'Follow each key with ": ", and indent text that continues from the line above.',
  BAD_DQ_ESCAPE: "Double the backslash, or use single quotes.",
  BAD_SCALAR_START: "Put the text in quotes.",
};

/** Parses YAML 1.2 token by token, so that limits and forbidden features are met before anything recurses. */
export function yamlSyntax(text: string, at: PositionAt, dialect: Dialect): Syntax {
  const findings: Finding[] = [];
  const report = (offset: number, finding: Finding): void => {
    if (findings.length <= MAX_FINDINGS) findings.push({ ...finding, ...at(offset) });
  };
  const tokens = firstDocument(text, dialect, report);
  if (!tokens) return { findings };

  // One slip throws up several errors on its line, and the first is the one that names it.
  const brokenLines = new Set<number>();
  const onError = (source: ErrorSource, code: ErrorCode, message: string, warning?: boolean): void => {
    // Where tags are refused, an unknown one has its finding already.
    const isFault = code === "TAG_RESOLVE_FAILED" ? dialect.allows.includes("yaml-tag") : !warning;
    if (!isFault || findings.length > MAX_FINDINGS) return;
    const offset = typeof source === "number" ? source : "offset" in source ? source.offset : source[0];
    if (brokenLines.has(at(offset).line)) return;
    brokenLines.add(at(offset).line);
    const hint = SYNTAX_HINTS[code] ?? "Check the quotes, commas, brackets and indentation here and just above.";
    report(offset, refusal("syntax-error", `This is not valid YAML or JSON: ${printable(message, 200)}.`, hint));
  };
  // The library's own check for duplicate keys is quadratic.
  const composer = new Composer({ schema: "core", uniqueKeys: false, merge: false, resolveKnownTags: false });
  // Its own handler keeps an Error with a stack for each fault, which a file of stray commas turns into gigabytes.
  Object.assign(composer, { onError });
  const [document] = composer.compose(tokens, true, text.length);
  for (const error of document?.errors ?? []) onError(error.pos[0], error.code, error.message);
  if (document && brokenLines.size === 0) return { root: document.contents, findings };
  const stray = strayText(text, at, brokenLines);
  return { findings: stray ? [stray] : findings };
}

type ErrorSource = number | readonly [number, ...number[]] | { readonly offset: number };

function firstDocument(
  text: string,
  dialect: Dialect,
  report: (offset: number, finding: Finding) => void,
): CST.Token[] | undefined {
  const parser = new Parser();
  const tokens: CST.Token[] = [];
  let lexemes = 0;
  let values = 0;
  let errors = 0;
  let inScalar = false;
  let finished = false;

  for (const lexeme of new Lexer().lex(text)) {
    const { offset } = parser;
    const type: CST.TokenType | null = inScalar ? null : CST.tokenType(lexeme);
    inScalar = type === "scalar";
    const forbidden = type && forbiddenFeature(type, lexeme);
    if (forbidden && !dialect.allows.some((code) => code === forbidden.code)) report(offset, forbidden);

    for (const token of parser.next(lexeme)) {
      tokens.push(token);
      if (token.type === "document") finished = true;
      if (token.type === "error") errors++;
    }
    if (errors > MAX_FINDINGS) return tokens;
    if (finished && parser.stack[0]?.type === "document") {
      if (errors > 0) return tokens;
      const hint = 'Keep one document in the file: remove this "---" line, or join the two.';
      report(offset, refusal("multiple-documents", "A second document starts here.", hint));
      return tokens;
    }
    if (!inScalar) lexemes++;
    if (type && STARTS_A_VALUE.has(type)) values++;
    const excess = excessOf(dialect, parser.stack.length, lexemes, values);
    if (excess) {
      report(offset, excess);
      return undefined;
    }
  }
  return [...tokens, ...parser.end()];
}

/** Counting these estimates the number of values before any is built. */
const STARTS_A_VALUE = new Set<CST.TokenType>(["map-value-ind", "explicit-key-ind", "seq-item-ind", "comma"]);

function excessOf(dialect: Dialect, open: number, lexemes: number, values: number): Finding | undefined {
  // Besides the open collections, the parser's stack holds the document and at most one scalar.
  if (open > dialect.depth + 2) return tooDeep(dialect);
  if (lexemes > dialect.yamlTokens) return tooMany(dialect.yamlTokens, "YAML tokens");
  return values > dialect.values ? tooMany(dialect.values, "values") : undefined;
}

function forbiddenFeature(type: CST.TokenType, lexeme: string): Finding | undefined {
  if (type === "directive-line" && !/^%YAML[ \t]+1\.2$/.test(lexeme)) {
    const message = `The directive ${printable(lexeme)} is not allowed.`;
    return refusal("yaml-directive", message, "Remove the line: the file is read as YAML 1.2, with no tags.");
  }
  const feature = FORBIDDEN[type];
  return feature && refusal(feature[0], `The YAML ${type} ${printable(lexeme)} is not allowed.`, feature[1]);
}
