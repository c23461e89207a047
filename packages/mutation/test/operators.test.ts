import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { applyMutant } from "../src/index.js";
import { changes, mutate, sample } from "./samples.js";

test.each<[file: string, text: string, changes: string[]]>([
  ["a.js", 'export const value = "a";', ['`value = "a"` becomes `value = "X"`']],
  ["a.js", "export const a = 1", ["`a = 1` becomes `a = 2`"]],
  ["a.js", "const a = true", ["`a = true` becomes `a = false`"]],
  ["a.js", "const a = -1", ["`a = -1` becomes `a = 1`"]],
  ["a.js", "const a = 0xff", ["`a = 0xff` becomes `a = 0xfe`"]],
  ["a.js", "const a = 255", ["`a = 255` becomes `a = 254`"]],
  ["a.js", "const a = b * c", ["`b * c` becomes `b / c`"]],
  ["a.js", "const a = b < c", ["`b < c` becomes `b >= c`", "`b < c` becomes `b <= c`"]],
  ["a.js", "const a = !b", ["`!b` becomes `!!b`"]],
  ["a.js", "const a = b ?? c", ["`b ?? c` loses its default"]],
  ["a.js", "const a = b && c", ["`b` is dropped from `b && c`", "`c` is dropped from `b && c`"]],
  ["a.js", "const a = b ? c : d", ["`b` is always false", "`b` is always true"]],
  ["a.js", "const a = b.some(c)", ["`b.some(c)` becomes `b.every(c)`"]],
  ["a.js", "const a = b.trim()", ["`.trim()` is dropped"]],
  ["a.js", "const a = /^b|c/", ["`/^b|c/` never matches"]],
  ["a.js", "await save(a);", ["`await save(a)` is dropped"]],
  ["a.js", "while (a) {}", ["`a` is always false"]],
  ["a.js", "function f() { try { return a; } finally {} }", ["`f` returns at once", "`return a` returns nothing"]],
  ["a.js", "app.get(a, () => b);", ["`app.get(a, () => b)` is dropped", "`app.get(…)` returns at once"]],
  ["a.jsx", "const a = <p>{b + c}</p>", ["`b + c` becomes `b - c`"]],
  [
    "a.tsx",
    "const A = (): boolean => false",
    ["`A` returns `true` at once", "`(): boolean => false` becomes `(): boolean => true`"],
  ],
  ["a.go", "package a\nvar a = b + c", []],
  ["a.go", "package a\nfunc f(b, c int) int { return b + c }", ["`f` returns `0` at once", "`b + c` becomes `b - c`"]],
  ["a.rs", "fn f() -> Io::Result<bool> { g() }", ["`f` returns `Ok(false)` at once"]],
])("in %s, %j gives its mutants", async (file, text, expected) => {
  expect((await changes(file, text)).sort()).toEqual(expected.sort());
});

test.each([
  ["a.js", 'const a = "/"', 'const a = "/X"'],
  ["a.js", 'const a = ""', 'const a = "X"'],
  ["a.js", 'const a = "x-1"', 'const a = "Y-1"'],
  ["a.js", 'const a = "\\n\\u00e9z"', 'const a = "\\n\\u00e9X"'],
  ["a.js", "const a = `${b}/c`", "const a = `${b}/X`"],
  ["a.py", 'a = rb"""%(n)s {m} k"""', 'a = rb"""%(n)s {m} X"""'],
  ["a.go", 'package a\nvar a = "%5.2f"', 'package a\nvar a = "%5.2fX"'],
  ["a.rs", 'const A: &str = r#"-"#;', 'const A: &str = r#"-X"#;'],
])("in %s, %j is changed outside its escapes and placeholders, and never emptied", async (file, text, expected) => {
  const { mutants } = await mutate(file, text);
  expect(mutants.map((mutant) => applyMutant(text, { ...mutant, header: undefined }))).toEqual([expected]);
});

test.each([
  ["shop.ts", '`later` returns `"mutant"` at once'],
  ["shop.py", "`later` returns at once"],
  ["shop.go", "`Later` returns at once"],
  ["shop.rs", "`later` fails at once"],
  ["Shop.java", "`later` returns `null` at once"],
  ["Shop.kt", "`later` fails at once"],
  ["Shop.cs", "`Later` returns `default` at once"],
  ["shop.rb", "`later` returns at once"],
  ["shop.php", "`later` fails at once"],
])("the stub in %s has a mutant, for an empty test to miss", async (file, change) => {
  const { mutants } = await mutate(file, sample(file));
  expect(mutants.filter(({ within }) => /^later$/i.test(within)).map((each) => each.change)).toEqual([change]);
});

test.each([
  "shop.ts",
  "shop.py",
  "shop.go",
  "shop.rs",
  "Shop.java",
  "Shop.kt",
  "Shop.cs",
  "shop.rb",
  "shop.php",
  "shop.c",
])("%s has mutants of every kind", async (file) => {
  const kinds = new Set((await mutate(file, sample(file))).mutants.map(({ kind }) => kind));
  expect([...kinds].sort()).toEqual(["body", "condition", "constant", "operator", "statement", "string"]);
});

test("a strong test kills every mutant of a small function, and a weak one only a few", async () => {
  const text =
    "function fee(days) {\n  if (days <= 0) return 0;\n  if (days > 30) return 500;\n  return 5 + days * 10;\n}\n";
  const { mutants } = await mutate("fee.js", text);
  const missedBy = (passes: (fee: (days: number) => unknown) => boolean) =>
    mutants.filter((mutant) => passes(runInNewContext(`${applyMutant(text, mutant)}; fee`)));
  expect(missedBy((fee) => [-1, 0, 1, 7, 30, 31].map(fee).join() === "0,0,15,75,305,500")).toEqual([]);
  const missed = missedBy((fee) => typeof fee(3) === "number");
  expect(missed).toHaveLength(mutants.length - 1);
  expect(missed.map(({ line }) => line)).toContain(4);
});
