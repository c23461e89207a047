import fc from "fast-check";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { yamlLines } from "../src/index.js";
import { flowValue } from "../src/write/yaml-lines.js";

test("the words of a command stand apart when phrases are quoted", () => {
  expect(flowValue(["sh", "-c", "npm test", "--watch=no", "n", "8080"], "phrases")).toBe(
    '[sh, -c, "npm test", --watch=no, "n", "8080"]',
  );
});

test("the caller can choose what goes on one line", () => {
  const settings = { env: { A: "b" }, gates: [{ run: ["make"] }], absent: undefined };
  expect(yamlLines(settings, { inline: (_, key) => key === undefined })).toEqual([
    "env:",
    "  A: b",
    "gates:",
    "  - { run: [make] }",
  ]);
});

test("any text reads back equal as a key, a value and an item, in every layout", () => {
  const piece = fc.constantFrom(..."a \n\t\r\u2028\uFEFF#:-'\"\\|>[]{},&*!%~".split(""), "--", "null", "1.10", "...");
  const layouts = fc.constantFrom(
    {},
    { width: Infinity },
    { width: 8 },
    { quoting: "phrases" as const, unfolded: true },
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 8 }), layouts, (pieces, layout) => {
      const text = pieces.join("");
      const value = { [text]: text, list: [text, { text }] };
      expect(parse(`${yamlLines(value, layout).join("\n")}\n`)).toEqual(value);
    }),
    { seed: 1, numRuns: 300 },
  );
});
