import { describe, expect, it } from "vitest";
import { proseOf, specFromExtraction } from "../src/index.js";
import { unquotedParagraphs } from "../src/prose/unquoted-paragraphs.js";
import { contents, edges, filesOf, ofKind, read } from "./specs.js";

const text =
  "# Kettle\r\n\r\nWe drink a lot of tea. The kettle should\r\n  boil on a timer.\r\nIt clicks when done.\r\n\r\n## Later\r\n\r\nIt could order tea.\r\n";
const files = filesOf({ "idea.md": text });
const boil = {
  id: "boil",
  kind: "requirement",
  content: "Boil on a timer.",
  quote: "The kettle should boil on a timer.",
};
const click = { kind: "criterion", content: "It clicks.", quote: "It clicks when done.", verifies: ["boil"] };

function extracted(from: typeof files, items: unknown[]) {
  const result = specFromExtraction(from, { items });
  if (!result.ok) throw new Error(JSON.stringify(result.findings));
  return result.spec;
}

describe("a spec in prose", () => {
  it("imports with no requirements, and offers its text", () => {
    const spec = read({ "idea.md": text });
    expect([spec.format, contents(spec, "requirement")]).toEqual(["prose", []]);
    expect(proseOf(files)).toEqual([{ path: "idea.md", text: text.replaceAll("\r", "") }]);
    expect(proseOf(filesOf({ "a.md": "\0" }))).toEqual([]);
  });

  it("lists the paragraphs that gave no item", () => {
    const more = filesOf({ "idea.md": text.replace("## Later", "It should whistle.\n\n- And glow.\n\n## Later") });
    expect(unquotedParagraphs(more, extracted(more, [boil]))).toEqual([
      { file: "idea.md", line: 7, text: "It should whistle." },
      { file: "idea.md", line: 9, text: "And glow." },
    ]);
  });

  it("takes each item's line from its quote, and its code from its line", () => {
    const spec = extracted(files, [click, { ...boil, id: "other", quote: "clicks" }, boil]);
    expect(ofKind(spec, "requirement")).toMatchObject([
      { code: "R1", quote: boil.quote, source: { file: "idea.md", line: 3 } },
      { source: { line: 5 } },
    ]);
    expect(edges(spec)).toEqual(["AC1 verifies R1"]);
  });

  it("keeps what the model left out, and does not repeat what it took whole", () => {
    expect(JSON.stringify(extracted(files, [boil]).items)).toMatch(
      /a lot of tea.*do not build now: It could order tea/,
    );
    expect(extracted(filesOf({ "a.txt": boil.quote }), [boil]).items).toHaveLength(1);
  });

  it("finds a quote in the file that has it, across a Japanese line break", () => {
    const spec = extracted(filesOf({ "a.md": "Words.", "b.md": "前置き。\n\nお湯を\n沸かす。" }), [
      { ...boil, quote: "お湯を沸かす" },
    ]);
    expect(ofKind(spec, "requirement")[0]?.source).toEqual({ file: "b.md", line: 3 });
  });

  it.each([
    ["quote-not-found", [{ ...boil, quote: "the kettle should boil" }]],
    ["quote-not-found", [{ ...boil, quote: "The kettle should boilon a timer" }]],
    ["excluded-requirement", [{ ...boil, quote: "It could order tea." }]],
    ["invalid-verifies", [click]],
    ["invalid-verifies", [{ ...boil, verifies: ["boil"] }]],
    ["duplicate-id", [boil, boil]],
    ["invalid-value", [{ ...boil, quote: " " }]],
    ["invalid-value", [{ ...boil, kind: "wish" }]],
    ["missing-key", [{ kind: "goal", content: "Tea" }]],
  ])("refuses an extraction as %s", (code, items) => {
    expect(specFromExtraction(files, { items })).toMatchObject({ ok: false, findings: [{ code, severity: "error" }] });
  });

  it.each([undefined, null, "Sure!", []])("refuses the reply %j", (reply) => {
    expect(specFromExtraction(files, reply).ok).toBe(false);
  });
});
