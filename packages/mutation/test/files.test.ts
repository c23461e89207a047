import { expect, test } from "vitest";
import { applyMutant, canMutate, isCode } from "../src/index.js";
import { changes, mutate, sample } from "./samples.js";

test.each([
  ["src/a.mts", true, true],
  ["src/A.CPP", true, true],
  ["src/a.d.ts", false, false],
  ["src/a.swift", false, true],
  ["vite.config.ts", true, false],
  ["setup.py", true, false],
  ["README.md", false, false],
  ["a.css", false, false],
  ["a.js/data", false, false],
])("%s has a grammar: %s, and is code: %s", (file, grammar, code) => {
  expect([canMutate(file), isCode(file)]).toEqual([grammar, code]);
});

const TWO = 'function a(n) {\n  // Twice.\n  log.debug("a");\n  const m = n * 2;\n  return m;\n}\nconst b = () => 3;\n';

test("only changed lines are mutated, and the function that they are in", async () => {
  const { mutants } = await mutate("a.js", TWO, [[5, 5]]);
  expect(mutants).toMatchObject([{ file: "a.js", line: 5, kind: "body", within: "a" }]);
  expect((await mutate("a.js", TWO, [[4, 4]])).mutants.map(({ kind }) => kind)).toEqual([
    "body",
    "operator",
    "constant",
  ]);
});

test("a change to comments and logging has nothing to mutate", async () => {
  expect(await mutate("a.js", TWO, [[2, 3]])).toMatchObject({ mutants: [] });
});

test.each(["shop.ts", "shop.py", "shop.rb", "shop.go"])(
  "%s gives the same mutants with CRLF, a byte-order mark and astral characters",
  async (file) => {
    const comment = /\.(?:py|rb)$/.test(file) ? "#" : "//";
    const clean = `${comment} plain\n${sample(file)}`;
    const saved = `\uFEFF${clean.replace("plain", "𝒳 é 🙂").replaceAll("\n", "\r\n")}`;
    const applied = async (text: string) =>
      (await mutate(file, text)).mutants.map((mutant) => [
        mutant.line,
        mutant.change,
        applyMutant(text, mutant)
          .replace("𝒳 é 🙂", "plain")
          .replace(/^\uFEFF|\r/g, ""),
      ]);
    expect(await applied(saved)).toEqual(await applied(clean));
  },
);

test("a header goes below a byte-order mark and a #! line", async () => {
  const text = "\uFEFF#!/usr/bin/env node\nconst a = 1;";
  const { mutants } = await mutate("a.ts", text);
  expect(mutants.map((mutant) => applyMutant(text, mutant))).toEqual([
    "\uFEFF#!/usr/bin/env node\n// @ts-nocheck\nconst a = 2;",
  ]);
});

test("a long change is shown on one line, with the part that differs", async () => {
  const [change] = await changes("a.js", `const a = ${"b".repeat(200)}\n  * c;`);
  expect(change).toMatch(/^`…b+ \* c` becomes `…b+ \/ c`$/);
});

test("what parses is mutated, beside syntax that the grammar does not know", async () => {
  expect(await changes("a.js", "const a = 1;\nconst b = @@ |> %;\n")).toEqual(["`a = 1` becomes `a = 2`"]);
});

test.each([
  ["a.js", "@@ |> %", "syntax that the grammar does not know"],
  ["a.js", `const a = ${"[\n".repeat(600)}${"]\n".repeat(600)}`, "more than 500 levels deep"],
  ["a.js", "a();\n".repeat(200_001), "more than 1000000 characters"],
  ["a.swift", "let a = 1", "no grammar"],
])("a file that cannot be read says why (%#)", async (file, text, why) => {
  expect(await mutate(file, text)).toMatchObject({ mutants: [], problem: expect.stringContaining(why) });
});

test.each([
  ['import { rm } from "node:fs/promises";', true],
  ["shutil.rmtree(a)", true],
  ["os.RemoveAll(a)", true],
  ["std::fs::remove_file(a)", true],
  ["Files.delete(a)", true],
  ["process.kill(a)", true],
  ["list.remove(a); map.delete(b); skill(c)", false],
])("%s deletes files or ends processes: %s", async (text, deletes) => {
  expect(await mutate("a.js", text)).toMatchObject({ deletes });
});
