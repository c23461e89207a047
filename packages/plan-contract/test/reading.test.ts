import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readPlan } from "../src/index.js";
import { codes, only, planOf, seeded, slice, valid, YAML } from "./plans.js";

const plan = valid(readPlan(YAML));

test("every default is filled in", () => {
  expect(valid(readPlan(YAML.replace("mode: brownfield\n", "")))).toStrictEqual({
    schema_version: 1,
    mode: "greenfield",
    epics: [{ id: "links", summary: "Short links für alle", depends_on: [], verification: [], examples: [] }],
    slices: [
      {
        id: "store",
        epic_id: "links",
        definition: "Keep links.\nForget none.\n",
        depends_on: [],
        writes: [],
        derived_from: [],
        expect_red: true,
        verification: [{ kind: "unit-test", target: "tests/store.test.ts" }],
      },
    ],
  });
});

describe("a plan reads the same", () => {
  const windows = `\uFEFF${YAML.replaceAll("\n", "\r\n")}`;
  test.each<[string, string | Uint8Array]>([
    ["as UTF-8 bytes", Buffer.from(YAML)],
    ["with a byte-order mark and CRLF", windows],
    ["as UTF-8 bytes with a byte-order mark", Buffer.from(windows)],
    ["as UTF-16 LE", Buffer.from(windows, "utf16le")],
    ["as UTF-16 BE", Buffer.from(windows, "utf16le").swap16()],
    ["with bare CR line ends", YAML.replaceAll("\n", "\r")],
    ["with keys left empty", `profile:\nspec: ~\nschema_version:\n${YAML.replace("depends_on: []", "depends_on:")}`],
    ["with document markers", `%YAML 1.2\n---\n${YAML}...\n# The end.\n`],
    ["as JSON indented with tabs", JSON.stringify(plan, null, "\t")],
    ["as JSON with a trailing comma", JSON.stringify(plan, null, "\t").replace(/\n}$/, ",\n}")],
    ["with an editor's $schema key", JSON.stringify({ $schema: "./plan-v1.json", ...plan })],
  ])("%s", (_, input) => expect(valid(readPlan(input))).toStrictEqual(plan));
});

test.each(["1.10", "007", "1e3", "0x1F", "true", "no", "2026-01-05"])("the unquoted id %s is its source text", (id) => {
  expect(valid(readPlan(YAML.replaceAll("links\n", `${id}\n`)))).toMatchObject({
    epics: [{ id }],
    slices: [{ epic_id: id }],
  });
});

test("a number in JSON is its source text too", () => {
  expect(valid(readPlan(JSON.stringify(plan).replace('"store"', "1.10"))).slices[0]?.id).toBe("1.10");
});

test("a &, * or ! inside text is no YAML feature", () => {
  const text = YAML.replace("Keep links.", "*Keep* &links !now").replace("Short links", "R&D * 2 !");
  expect(readPlan(text).findings).toEqual([]);
});

describe("refused, at its line and column", () => {
  const summary = (text: string) => YAML.replace("Short links für alle", text);
  test.each<[string, string | Uint8Array, string, number, number, RegExp]>([
    ["a duplicate key", `${YAML}mode: greenfield\n`, "duplicate-key", 15, 1, /"mode".*line 2/],
    ["an anchor", summary("&s x"), "yaml-anchor", 5, 14, /&s/],
    ["an alias", summary("*s"), "yaml-alias", 5, 14, /\*s/],
    ["a standard tag", summary("!!str x"), "yaml-tag", 5, 14, /!!str/],
    ["a custom tag", summary("!include x"), "yaml-tag", 5, 14, /!include/],
    ["a merge key", `${YAML}<<: { profile: x }\n`, "yaml-merge-key", 15, 1, /<</],
    ["a list as a key", `${YAML}[a]: b\n`, "invalid-key", 15, 1, /must be text/],
    ["YAML 1.1", `%YAML 1.1\n---\n${YAML}`, "yaml-directive", 1, 1, /1\.1/],
    ["a second document", `${YAML}---\n${YAML}`, "multiple-documents", 15, 1, /second/],
    ["an unsafe integer", summary("9007199254740993"), "unsafe-integer", 5, 14, /9007199254740993.*quotes/],
    ["a misspelt key", YAML.replace("depends_on", "dependsOn"), "unknown-key", 12, 5, /mean "depends_on"/],
    ["a misspelt key left empty", `${YAML}profle:\n`, "unknown-key", 15, 1, /mean "profile"/],
    ["a misspelt required key", YAML.replace("summary", "sumary"), "unknown-key", 5, 5, /mean "summary"/],
    ["a misspelt verification", YAML.replace("verification", "verfication"), "unknown-key", 13, 5, /verification/],
    ["the key __proto__", `${YAML}__proto__: { profile: x }\n`, "unknown-key", 15, 1, /__proto__/],
    ["a value outside its enum", YAML.replace("brownfield", "brownfeild"), "invalid-value", 2, 7, /"brownfield"/],
    ["a required key left empty", summary(""), "missing-key", 5, 5, /summary/],
    ["blank text", summary('" "'), "invalid-value", 5, 14, /not blank/],
    ["text with a NUL", summary('"a\\0"'), "invalid-value", 5, 14, /NUL/],
    ["one item for a list", YAML.replace("[]", "other"), "wrong-type", 12, 17, /\[other\]/],
    ["a later version", `schema_version: 3\nnew: 1\n${YAML}`, "unknown-schema-version", 1, 17, /only version 1 or 2/],
    ["a list for a plan", "- a\n", "wrong-type", 1, 1, /mapping/],
    ["an empty file", "", "no-slices", 1, 1, /no slices/],
    ["an unquoted colon", summary("Links: short"), "syntax-error", 5, 14, /quotes/],
    ["a tab as indentation", YAML.replace("    epic_id", "\tepic_id"), "syntax-error", 8, 1, /tab/],
    ["a no-break space", YAML.replace("epic_id: ", "epic_id:\u00a0"), "syntax-error", 8, 1, /no-break/],
    ["a code fence", `\`\`\`yaml\n${YAML}\`\`\`\n`, "syntax-error", 1, 1, /fence/],
    ["a merge conflict", `${YAML}<<<<<<< HEAD\n=======\n>>>>>>> other\n`, "syntax-error", 15, 1, /conflict/],
    ["a comment in JSON", '{\n  // why\n  "mode": "greenfield"\n}', "syntax-error", 2, 3, /comment/],
    ["Latin-1", Buffer.from(YAML, "latin1"), "invalid-encoding", 5, 27, /0xfc.*UTF-8/],
    ["half a UTF-16 pair", Buffer.from("\uFEFFa: \ud800b", "utf16le"), "invalid-encoding", 1, 4, /UTF-16/],
    ["UTF-16 with no mark", Buffer.from("mode: x", "utf16le"), "invalid-encoding", 1, 2, /UTF-16/],
    ["a control character", summary("a\u0002"), "invalid-encoding", 5, 15, /control/],
  ])("%s", (_, input, code, line, column, words) => {
    const result = readPlan(input);
    const finding = only(result);
    expect(result.ok).toBe(false);
    expect(finding).toMatchObject({ code, severity: "error", line, column });
    expect(`${finding.message} ${finding.hint}`).toMatch(words);
  });
});

test("a duplicate JSON key is refused, however it is escaped", () => {
  const text = JSON.stringify(plan).replace("{", '{"m\\u006fde": "greenfield", ');
  expect(codes(readPlan(text))).toEqual(["duplicate-key"]);
});

test("a U+FFFD that was typed is kept, and hides no bad byte after it", () => {
  const typed = Buffer.from(YAML.replace("für", "\uFFFD"));
  expect(valid(readPlan(typed)).epics[0]?.summary).toContain("\uFFFD");
  expect(only(readPlan(Buffer.concat([typed, Buffer.from([0xff])])))).toMatchObject({ line: 15, column: 1 });
});

test("faults of reading, shape and rules come at once, in reading order", () => {
  const text = `${YAML.replace("brownfield", "brown").replace("[]", "[ghost]")}    colour: red\nmode: x\n`;
  expect(codes(readPlan(text))).toEqual(["invalid-value", "dangling-dependency", "unknown-key", "duplicate-key"]);
});

test("locate finds a value, or the nearest ancestor of one that is absent", () => {
  const result = readPlan(YAML);
  if (!result.ok) throw new Error("not valid");
  expect(result.locate(["slices", 0, "verification", 0, "target"])).toEqual({ line: 14, column: 36 });
  expect(result.locate(["slices", 0, "verification"])).toEqual({ line: 13, column: 5 });
  expect(result.locate(["slices", 0, "writes", 3])).toEqual({ line: 7, column: 5 });
});

test("a plan's text cannot reach a terminal through a finding", () => {
  const hostile = `\u001b[2J\n\u202e${"x".repeat(1000)}`;
  const faulty = planOf([slice(hostile, { [hostile]: 1, depends_on: [`${hostile}y`], writes: [hostile] })]);
  for (const { message, hint } of readPlan(JSON.stringify(faulty)).findings) {
    expect(message + hint).toMatch(/^[^\p{Cc}\u202e]{1,600}$/u);
  }
});

test("a damaged plan never throws, and each finding has a place and a hint", () => {
  const noise = fc.constantFrom(..."[]{}:,-?&*!|>'\"#%@`\\\t\n ".split(""), "", "---\n", "...\n", "null", "<<: ", ": ");
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(12), noise), { minLength: 1, maxLength: 5 });
  fc.assert(
    fc.property(fc.constantFrom(YAML, JSON.stringify(plan, null, 1)), edits, (original, changes) => {
      const text = changes.reduce((current, [position, cut, insert]) => {
        const at = position % (current.length + 1);
        return current.slice(0, at) + insert + current.slice(at + cut);
      }, original);
      const { ok, findings } = readPlan(text);
      expect(ok).toBe(!findings.some(({ severity }) => severity === "error"));
      for (const { line, column, hint } of findings) {
        expect(line).toBeLessThanOrEqual(text.split("\n").length);
        expect(column).toBeGreaterThanOrEqual(1);
        expect(hint).toBeTruthy();
      }
    }),
    { ...seeded, numRuns: 2000 },
  );
});
