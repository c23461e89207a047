import fc from "fast-check";
import { Document, isCollection, isScalar, Lexer, visit } from "yaml";

/** One value as the many files that could hold it: JSON or YAML, block or flow, with comments and any line end. */
export const anyLayout: fc.Arbitrary<(value: unknown) => string> = fc
  .record({
    json: fc.constantFrom(undefined, undefined, undefined, undefined, undefined, undefined, 0, 2, "\t"),
    dice: fc.array(fc.nat(99), { minLength: 23, maxLength: 23 }),
    indent: fc.constantFrom(2, 4),
    indentSeq: fc.boolean(),
    lineWidth: fc.constantFrom(30, 200),
    newline: fc.constantFrom("\n", "\r\n"),
    mark: fc.constantFrom("", "\uFEFF"),
    ended: fc.boolean(),
  })
  .map(({ json, dice, newline, mark, ended, ...options }) => (value: unknown) => {
    const text = json === undefined ? yaml(value, dice, options) : `${JSON.stringify(value, null, json)}\n`;
    return mark + (ended ? text : text.slice(0, -1)).replaceAll("\n", newline);
  });

function yaml(value: unknown, dice: readonly number[], options: object): string {
  const document = new Document(value, { aliasDuplicateObjects: false });
  let turn = 0;
  const chance = (percent: number) => (dice[turn++ % dice.length] ?? 0) >= 100 - percent;
  visit(document, {
    Node(key, node, ancestors) {
      if (key === "key" || key === null) return;
      if (isCollection(node)) node.flow = chance(ancestors.length > 4 ? 40 : 8);
      if (isScalar(node) && typeof node.value === "string" && chance(30))
        node.type = chance(50) ? "QUOTE_DOUBLE" : "QUOTE_SINGLE";
      if (chance(15)) node.comment = ` beside ${turn}`;
      if (typeof key === "number" && chance(15)) node.commentBefore = ` above ${turn}`;
      if (typeof key === "number" && key > 0) node.spaceBefore = chance(30);
    },
  });
  return document.toString({ ...options, nullStr: "" });
}

export const commentsOf = (text: string): string[] =>
  [...new Lexer().lex(text)]
    .flatMap((lexeme) => (lexeme.startsWith("#") ? (lexeme.match(/# \w+ \d+/g) ?? []) : []))
    .sort();

function isJson(text: string): boolean {
  try {
    JSON.parse(text.replace("\uFEFF", ""));
    return true;
  } catch {
    return false;
  }
}

/** What a rewrite must keep of a file, whatever it changes. */
export const habitsOf = (text: string) => ({
  json: isJson(text),
  mark: text.startsWith("\uFEFF"),
  newlines: new Set(text.match(/\r?\n/g)),
});
