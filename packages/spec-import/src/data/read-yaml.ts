import { Composer, type CST, isAlias, isMap, isScalar, Lexer, type ParsedNode, Parser } from "yaml";
import type { SourceFile } from "../files/source-file.js";
import { error, type Place, quote, Refusal, tooDeep, tooLarge } from "../finding.js";
import { MAX_TOKENS, SPEC_LIMITS } from "../limits.js";
import { type Data, duplicateKey, type PlaceAt, placesIn, type Value } from "./value.js";

const invalid = (fault: string, place: Place): Refusal =>
  new Refusal(
    error(
      "syntax-error",
      `This is not YAML that Brunch reads: ${quote(fault)}.`,
      'Indent with spaces, write each value out in full, and put text that holds ": " or " #" in quotes.',
      place,
    ),
  );

/** Parses one YAML document that has no aliases, anchors or tags. */
export function readYaml(source: SourceFile): Data {
  const at = placesIn(source);
  // The library's own check for duplicate keys is quadratic, and its own handler keeps a stack for every fault.
  const composer = new Composer({ schema: "failsafe", uniqueKeys: false });
  let first: Refusal | undefined;
  const onError = (where: number | [number] | { offset: number }, _code: string, message: string): never => {
    const offset = typeof where === "number" ? where : Array.isArray(where) ? where[0] : where.offset;
    // The composer catches what is thrown inside a collection and reports it again, so the first fault is kept.
    throw (first ??= invalid(message, at(offset)));
  };
  Object.assign(composer, { onError });
  const [document, second] = composer.compose(tokensOf(source, at), true, source.text().length);
  if (second) throw invalid("A second document starts here", at(second.range[0]));
  return { root: valueOf(document?.contents ?? null, 0, at), at };
}

/** Token by token, so that the limits are met before anything recurses. */
function tokensOf({ path, text }: SourceFile, at: PlaceAt): CST.Token[] {
  const parser = new Parser();
  const tokens: CST.Token[] = [];
  let count = 0;
  for (const lexeme of new Lexer().lex(text())) {
    for (const token of parser.next(lexeme)) {
      if (token.type === "error") throw invalid(token.message, at(token.offset));
      tokens.push(token);
    }
    if (parser.stack.length > SPEC_LIMITS.depth + 2) throw tooDeep(at(parser.offset));
    if (++count > MAX_TOKENS * 2) throw tooLarge("The file has too many values to read.", { file: path });
  }
  return [...tokens, ...parser.end()];
}

function valueOf(node: ParsedNode | null, emptyAt: number, at: PlaceAt): Value {
  if (!node) return { offset: emptyAt };
  const [offset] = node.range;
  if (isAlias(node) || node.anchor || node.tag) throw invalid("Aliases, anchors and tags are not allowed", at(offset));
  if (isScalar(node)) {
    return node.type === "PLAIN" && /^(?:|~|null)$/.test(node.source)
      ? { offset }
      : { offset, text: String(node.value) };
  }
  if (!isMap(node)) return { offset, items: node.items.map((item) => valueOf(item, offset, at)) };
  const fields = new Map<string, Value>();
  for (const { key, value } of node.items) {
    if (!isScalar(key)) throw invalid("A key must be text", at(offset));
    if (fields.has(key.source)) throw duplicateKey(key.source, at(key.range[0]));
    // A finding about a field points at its key.
    fields.set(key.source, { ...valueOf(value, offset, at), offset: key.range[0] });
  }
  return { offset, fields };
}
