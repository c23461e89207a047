import { expect, test } from "vitest";
import { type Dialect, STRICT } from "../src/read/dialect.js";
import { parseJsonWithComments, parseYaml, type Source } from "../src/read/source.js";
import { plainValue } from "../src/read/tree.js";

const lenient: Dialect = { ...STRICT, allows: ["yaml-anchor", "yaml-alias", "yaml-tag", "unsafe-integer"] };
const codes = ({ findings }: Source) => findings.map(({ code }) => code);
const valueOf = ({ tree }: Source) => tree && plainValue(tree);

test("anchors, aliases and standard tags are read only where the dialect allows them", () => {
  const text = "a: &x [1]\nb: *x\nc: !!str 2\n";
  expect(codes(parseYaml(text))).toEqual(["yaml-anchor", "yaml-alias", "yaml-tag"]);
  expect(codes(parseYaml(text, lenient))).toEqual([]);
  expect(valueOf(parseYaml(text, lenient))).toEqual({ a: [1], b: [1], c: "2" });
});

test.each([
  ["an alias inside its own anchor", "a: &x [*x]", "yaml-alias"],
  ["an alias as a key", "a: &x b\n*x : c", "invalid-key"],
  ["an unknown tag", "a: !mine b", "syntax-error"],
])("%s is refused even there", (_, text, code) => {
  expect(codes(parseYaml(text, lenient))).toEqual([code]);
});

test("an alias counts for every value that it repeats", () => {
  const text = "a: &a [1, 2, 3]\nb: &b [*a, *a, *a]\nc: [*b, *b, *b]\n";
  expect(codes(parseYaml(text, { ...lenient, values: 58 }))).toEqual([]);
  expect(codes(parseYaml(text, { ...lenient, values: 57 }))).toEqual(["too-large"]);
});

test("a large integer keeps its digits where it is allowed", () => {
  const text = "[9007199254740993]";
  expect(codes(parseJsonWithComments(text))).toEqual(["unsafe-integer"]);
  expect(parseJsonWithComments(text, lenient).tree).toMatchObject({ items: [{ source: "9007199254740993" }] });
});

test("JSON that was edited by hand may have comments and trailing commas", () => {
  expect(valueOf(parseJsonWithComments('{ // why\n "a": [1, /* two */ 2,], }'))).toEqual({ a: [1, 2] });
});

test.each([
  ['{\n"a": 1 "b": 2}', "syntax-error", 8],
  ['{"a": 1,\n "a": 2}', "duplicate-key", 2],
])("the first fault of the JSON %j has its line and column", (text, code, column) => {
  expect(parseJsonWithComments(text).findings).toMatchObject([{ code, line: 2, column }]);
});

test.each([
  ["```json\n{}\n```\n", "a Markdown code fence"],
  ['{ "a": NaN }', 'invalid symbol at "NaN"'],
])("the JSON %j is refused by its cause", (text, cause) => {
  expect(parseJsonWithComments(text).findings).toMatchObject([{ message: expect.stringContaining(cause) }]);
});
