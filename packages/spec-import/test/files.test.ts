import { describe, expect, it } from "vitest";
import { companionsOf, importSpec, isSpecFile, SPEC_LIMITS } from "../src/index.js";
import { contents, kiro, read, refusal } from "./specs.js";

const listed = "# A\n## Requirements\n- Do it\n";

describe("the files of a spec", () => {
  const utf16 = Buffer.from(`\uFEFF${kiro}`, "utf16le");
  it.each([
    ["a byte-order mark and CRLF", Buffer.from(`\uFEFF${kiro.replaceAll("\n", "\r\n")}`)],
    ["CR", kiro.replaceAll("\n", "\r")],
    ["UTF-16LE", utf16],
    ["UTF-16BE", Buffer.from(utf16).swap16()],
    ["a terminal's colours", kiro.replace("### Requirement 2", "\x1b[32m### Requirement 2\x1b[0m")],
    ["no-break spaces", kiro.replaceAll(" ", "\u00A0")],
  ])("read the same with %s", (_, content) => {
    expect(read({ "requirements.md": content })).toEqual(read({ "requirements.md": kiro }));
  });

  it.each([Buffer.from("# A\ncaf\xe9\n", "latin1"), Buffer.from("# A\n\0")])(
    "are refused, with the line, if they are not text",
    (content) => {
      expect(refusal({ "prd.md": content })).toMatchObject([{ code: "invalid-encoding", file: "prd.md", line: 2 }]);
    },
  );

  it("list a file that is no part of the spec, even one that cannot be decoded", () => {
    const { skipped } = read({ "requirements.md": kiro, "notes.txt": Uint8Array.of(0xe9) });
    expect(skipped).toMatchObject([{ file: "notes.txt" }]);
  });

  it.each([
    [{ "a/requirements.md": kiro, "b/spec.md": listed }, '"a/requirements.md", "b/spec.md"'],
    [
      { "a/proposal.md": "Why.", "a/specs/x/spec.md": "", "b/proposal.md": "Why.", "b/specs/x/spec.md": "" },
      '"a", "b"',
    ],
    [{ "prd-a.md": "Words.", "prd-b.md": "Words." }, '"prd-a.md", "prd-b.md"'],
    [{ "a.md": listed, "b.md": listed, "c.md": "Words." }, '"a.md", "b.md"'],
  ])("are refused, with the names, if they hold several specs", (files, names) => {
    expect(refusal(files)).toMatchObject([{ code: "several-specs", message: `There are 2 specs here: ${names}.` }]);
  });

  it("give way to the one with requirements, and never to a README or to pip", () => {
    const readme = "# A\n## Requirements\n- Node 20\n";
    const spec = read({ "README.md": readme, "requirements.txt": "flask\n", "idea.md": listed, "other.md": "Words." });
    expect(contents(spec, "requirement")).toEqual(["Do it"]);
  });

  it.each([{}, { "a.md": "" }, { "a.md": "# Notes\n" }])("are refused if they hold nothing", (files) => {
    expect(refusal(files as Record<string, string>)[0]?.message).toMatch(/requirements/);
  });

  it.each([
    ["too-large", { "a.md": "é".repeat(SPEC_LIMITS.bytes / 4 + 1), "b.md": new Uint8Array(SPEC_LIMITS.bytes / 2) }],
    ["too-large", { "a.md": "\n".repeat(1_000_000) }],
    ["too-deep", { [`${"a/".repeat(SPEC_LIMITS.depth + 1)}spec.md`]: listed }],
    ["too-deep", { "a.md": `${"- ".repeat(SPEC_LIMITS.depth + 5)}x` }],
    ["too-deep", { "a.md": `${"> ".repeat(1_000_000)}x` }],
    ["too-deep", { "tasks.json": "[".repeat(1_000_000) }],
    ["too-deep", { "spec.yaml": "[".repeat(1_000_000) }],
  ])("are refused as %s past a limit", (code, files) => {
    expect(refusal(files as Record<string, string>)[0]?.code).toBe(code);
  });

  it("are refused if there are too many", () => {
    const files = Array.from({ length: SPEC_LIMITS.files + 1 }, (_, index) => ({ path: `${index}.md`, content: "" }));
    expect(importSpec(files).findings[0]?.code).toBe("too-large");
  });

  it("are told from the rest of a folder by name", () => {
    const wanted = [
      "spec.md",
      "specs\\a\\spec.md",
      "PRD.TXT",
      ".kiro/specs/a/tasks.md",
      "tasks/tasks.json",
      "state.json",
      "app.spec.yaml",
    ];
    const others = [
      "logo.png",
      "package.json",
      "plan.yaml",
      "node_modules/a/spec.md",
      ".git/a.md",
      ".specify/templates/spec.md",
    ];
    expect([...wanted, ...others].filter(isSpecFile)).toEqual(wanted);
  });

  it("bring their companions", () => {
    expect(companionsOf("spec.md")).toContain("tasks.md");
    expect(companionsOf("a/tasks.md")).toContain("requirements.md");
    expect(companionsOf("prd.md")).toEqual([]);
  });
});
