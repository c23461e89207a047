import { expect, test } from "vitest";
import { annotations, inert } from "../src/render/annotations.js";

test("an annotation is one line, whatever its file and message hold", () => {
  const finding = { code: "test-fails", severity: "error", file: "a,b:c.js", message: "100%\n::add-mask::x" } as const;
  expect(annotations([finding], [{ file: "é.js", line: 4, change: "a → b" }]).split("\n")).toEqual([
    "::error file=a%2Cb%3Ac.js,title=Brunch (test-fails)::100%25%0A::add-mask::x",
    "::warning file=é.js,line=4,title=Brunch (survivor)::No test fails with this change: a → b",
  ]);
});

test("a test's output is no workflow command", () => {
  expect(inert("  ::error::x\nsaid ##[error]y, in a::b")).toBe("  : :error::x\nsaid ## [error]y, in a::b");
});
