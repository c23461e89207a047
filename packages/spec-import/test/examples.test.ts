import { expect, test } from "vitest";
import { importSpec } from "../src/index.js";

function contentsOf(kind: string, rest: string): string[] {
  const content = `# Squares\n\n## Requirements\n\n- FR-1: Square a number.\n\n${rest}`;
  const read = importSpec([{ path: "spec.md", content }]);
  if (!read.ok) throw new Error(read.findings[0]?.message);
  return read.spec.items.filter((item) => item.kind === kind).map((item) => item.content);
}

test("bullets, rows and code under an Examples heading are examples, and its plain text is not", () => {
  const section = [
    "## Examples",
    "Try these.\n\n- 3 gives 9\n  - on stdout\n- FR-1: 4 gives 16",
    "### Negative",
    "| in | out |\n| --- | --- |\n| -5 | 25 |",
    "```\nsquare 6 # 36\n```",
  ].join("\n\n");

  expect(contentsOf("example", section)).toEqual([
    expect.stringMatching(/^3 gives 9\n.*on stdout/),
    "FR-1: 4 gives 16",
    expect.stringMatching(/Negative.*-5.*25/s),
    expect.stringContaining("square 6"),
  ]);
  expect(contentsOf("requirement", section)).toHaveLength(1);
});

test("a title that only mentions an example makes none", () => {
  expect(contentsOf("example", "## Sign-in (example)\n\n- A note.\n\nExamples:\n\n- Another.\n")).toEqual([]);
});
