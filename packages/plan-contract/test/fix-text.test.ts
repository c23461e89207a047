import { expect, test } from "vitest";
import { fixPlanText, repairPlan } from "../src/index.js";
import { seamTarget } from "./faulty-plans.js";
import { planOf, slice, YAML } from "./plans.js";

const file = (lines: string) => `# The plan.
epics:
  - { id: e, summary: An epic }   # spaced as I like it
slices:
  - { id: a, epic_id: e, definition: "One # not a comment", expect_red: false }
  - { id: 1.10, epic_id: e, definition: 'Two', expect_red: false }

  - id: c
    epic_id: e
    definition: Three
${lines.replace(/^(?=.)/gm, "    ")}
    expect_red: false
# The end.
`;

test.each([
  ["a reference keeps its quotes", "depends_on: ['A', 1.10]   # why", "depends_on: ['a', 1.10]   # why"],
  ["a first item takes its comma", "depends_on: [c, a]", "depends_on: [a]"],
  ["last items take theirs", "depends_on: [ a, c, a ]", "depends_on: [ a ]"],
  ["an emptied list loses its trailing comma", "depends_on: [ c, ]", "depends_on: []"],
  ["an item takes its line", "depends_on:\n  - a\n  - c\n  - 1.10", "depends_on:\n  - a\n  - 1.10"],
  ["an item leaves its comment", "depends_on:\n- a # one\n- c # two", "depends_on:\n- a # one\n# two"],
  ["an emptied block is still a list", "depends_on: # why\n  - c", "depends_on: [] # why"],
  [
    "comments in brackets stay",
    "depends_on: [\n  c, # one\n  a, # two\n  ]",
    "depends_on: [\n  # one\n  a, # two\n  ]",
  ],
  ["a key keeps its quotes", '"dependsOn":  [a]', '"depends_on":  [a]'],
  ["one fix uncovers the next", "Depends_On: A # why", "depends_on: [a] # why"],
  ["a path is quoted where brackets need it", "writes: app/[id].ts", 'writes: ["app/[id].ts"]'],
  [
    "a lone target gets a dash",
    "verification:\n  kind: Unit-Test # fast\n  target: a.ts",
    "verification:\n  - kind: unit-test # fast\n    target: a.ts",
  ],
])("%s", (_, faulty, sound) => expect(fixPlanText(file(faulty)).text).toBe(file(sound)));

test("a missing key goes where it usually stands", () => {
  const sound = file("writes: [c.ts]");
  expect(fixPlanText(sound.replace("    epic_id: e\n", "").replace("a, epic_id: e,", "a,")).text).toBe(sound);
  expect(fixPlanText(sound.replace("    epic_id: e\n", "    epic_id:\n")).text).toBe(sound);
});

test("a file with no last line end gets none", () => {
  const ending = (items: string) => file("").replace("# The end.\n", `    depends_on:\n${items}`);
  expect(fixPlanText(ending("      - a\n      - c")).text).toBe(ending("      - a"));
});

test("a seam is one new line, and docs or refactors beside one tested slice need none", () => {
  const oneTested = (seam: string) =>
    file("verification: [{ kind: unit-test, target: c.test.ts }]").replace(
      /\{ id: e.*/,
      `id: e\n    summary: An epic${seam}`,
    );
  expect(fixPlanText(oneTested(""), { seamTarget }).repairs).toEqual([]);
  const plan = (seam: string) =>
    oneTested(seam).replace("'Two',", "'Two', verification: [{ kind: unit-test, target: b.test.ts }],");
  const seam = "\n    verification: [{ kind: integration-test, target: tests/e.seam.test.ts }]";
  expect(fixPlanText(plan(""), { seamTarget }).text).toBe(plan(seam));
});

test.each([0, 2, "\t"])("JSON indented by %j stays as a program would write it", (indent) => {
  const faulty = planOf([slice("a"), slice("b", { depends_on: ["b", "A", "a"] })], {
    epics: [{ id: "e", summary: "S" }],
  });
  const { text } = fixPlanText(JSON.stringify(faulty, null, indent), { seamTarget });
  expect(text).toBe(JSON.stringify(repairPlan(faulty, { seamTarget }).value, null, indent));
});

test("mixed line ends and a byte-order mark stay, in UTF-8 and UTF-16", () => {
  const dress = (text: string) => `\uFEFF${text.replace(/(epics:|Three|end\.)\n/g, "$1\r\n")}`;
  for (const encoding of ["utf8", "utf16le"] as const) {
    expect(fixPlanText(Buffer.from(dress(file("depends_on: [c, a]")), encoding)).text).toBe(
      dress(file("depends_on: [a]")),
    );
  }
});

test.each([
  ["a sound plan", YAML],
  ["an empty file", ""],
  ["a syntax error", file("depends_on: [c")],
  ["a key set twice", file("depends_on: [c]\ndepends_on: [a]")],
  ["an anchor", file("depends_on: &x [c]")],
  ["bad bytes", new Uint8Array([0xc3, 0x28])],
])("%s gives no text", (_, input) => expect(fixPlanText(input)).toEqual({ text: undefined, repairs: [] }));
