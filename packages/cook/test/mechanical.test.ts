import { createTwoFilesPatch } from "diff";
import { expect, test } from "vitest";
import { theDiff } from "../src/prompts/the-diff.js";
import { afterRound, concernsToAsk } from "../src/review/concerns.js";
import { followsOthers, readMechanical } from "../src/review/mechanical.js";

const patch = (path, before, after, from?) => ({
  path,
  from,
  text: createTwoFilesPatch(from ?? path, path, `${before}\n`, `${after}\n`),
});
const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const kinds = { isTest: (path) => path.startsWith("test/"), isDelicate: (path) => path.endsWith(".json") };
const rename = (count = 12) => many(count, (n) => patch(`src/f${n}.js`, `use(base, ${n});`, `use(root, ${n});`));

test("a rename over 300 files is one pattern, and its one exception is shown in full", () => {
  const diff = [...rename(300), patch("test/a.js", "is(base, 1);", "is(root, 2);")];
  const mechanical = readMechanical(diff, kinds);

  expect(mechanical).toMatchObject({
    patterns: [{ from: "base", to: "root", count: 301, testFiles: 1 }],
    unexplained: 1,
  });
  const shown = theDiff(diff, mechanical);
  expect(shown).toContain("-is(base, 1);\n+is(root, 2);");
  expect(shown.length).toBeLessThan(1500);
});

test("a few replacements, or a few among much else, are an ordinary diff", () => {
  expect(readMechanical(rename(9), kinds)).toBeUndefined();
  expect(readMechanical([...rename(10), ...many(21, (n) => patch(`${n}.js`, "a", "a\nb"))], kinds)).toBeUndefined();
});

test.each([
  ["broken by a formatter", "a.js", "use(base, 1);", "use(\n  root,\n  1,\n);", true],
  ["aligned again", "a.go", "base   int", "root int", true],
  ["an import that is sorted anew", "a.py", "import base\nimport c\nimport d", "import c\nimport d\nimport root", true],
  ["part of another name", "a.js", "baseUrl", "rootUrl", false],
  ["with another operator", "a.js", "base < 1", "root <= 1", false],
  ["with a line added", "a.js", "use(base);", "return;\nuse(root);", false],
  ["with a line dropped", "a.js", "use(base);\ncheck();", "use(root);", false],
  ["indented", "a.py", "use(base)", "    use(root)", false],
  ["joined to a comment", "a.js", "// note\nuse(base);", "// note use(root);", false],
  ["only spaced", "a.js", 'say("a b")', 'say("a  b")', false],
  ["in a delicate file", "a.json", "base", "root", false],
])("a line that is %s (%s: %j to %j) is explained: %s", (_, path, before, after, isExplained) => {
  const { exceptions } = readMechanical([...rename(), patch(path, before, after)], kinds)!;
  expect(exceptions.map((each) => each.path)).toEqual(isExplained ? [] : [path]);
});

test("expected values that change in tests are exceptions, however often", () => {
  const diff = [...rename(), ...many(5, (n) => patch(`test/${n}.js`, "is(a, 1);", "is(a, 2);"))];
  expect(readMechanical(diff, kinds)?.unexplained).toBe(5);
});

test("an insertion is named by the word that it always stands beside", () => {
  const diff = many(12, (n) => patch(`${n}.js`, `v${n} = load(${n});`, `v${n} = await load(${n});`));
  expect(readMechanical(diff, kinds)?.patterns).toMatchObject([{ from: "load", to: "await load", count: 12 }]);
});

test("files that move together are one move, and a change of mode is an exception", () => {
  const moved = (from, path, text = "similarity index 100%\n") => ({ from, path, text });
  const diff = [
    ...many(12, (n) => moved(`src/old/x/${n}.js`, `lib/x/${n}.js`)),
    moved("a.sh", "b.sh", "old mode 100644\nnew mode 100755\n"),
  ];
  expect(readMechanical(diff, kinds)).toMatchObject({
    moves: [
      { from: "src/old/", to: "lib/", count: 12 },
      { from: "a.sh", to: "b.sh", count: 1 },
    ],
    exceptions: [{ path: "b.sh" }],
  });
});

test.each([
  ['alias: "base"', 'alias: "root"', true],
  ['roots: ["tests"]', 'roots: ["spec"]', true],
  ["strict: true", "strict: false", false],
  ['alias: "base"', 'alias: "root"\nexclude: ["a"]', false],
])("configuration that goes from %j to %j follows the code: %s", (before, after, follows) => {
  const code = [
    ...rename(1),
    patch("b.js", "a = true", "a = false"),
    { from: "tests/a.js", path: "spec/a.js", text: "" },
  ];
  expect(followsOthers(patch("config.yaml", before, after), code)).toBe(follows);
});

const concern = (title, more = {}) => ({ severity: "concern", title, ...more });

test("a reviewer is asked about the concerns and notes of work that its folder holds, the nearest first", () => {
  const done = (id, since, ...review) => [
    id,
    { id, status: "done", since, evidence: { review }, work: { remarks: [`Note of ${id}`] } },
  ];
  const unit = { id: "c", status: "running", startedAt: 5, waitsFor: [], evidence: { audit: { files: ["x.js"] } } };
  const units = new Map([
    done("a", 1, concern("Far"), concern("Near", { file: "x.js" })),
    done("b", 9, concern("Late")),
  ]);
  expect(concernsToAsk({ run: { units }, unit }).map(({ title }) => title)).toEqual(["Near", "Far", "Note of a"]);
});

test("a concern is settled by its number, unless it is raised again", () => {
  const review = [concern("Own"), concern("Stays"), concern("Again")];
  const concerns = [...review.map((each) => ({ ...each, unit: "c" })), concern("Theirs", { unit: "a" })];
  const round = { findings: [concern("Again")], settled: [1, 3, 4, 99] };
  expect(afterRound({ id: "c", evidence: { review, triage: { concerns } } }, round)).toEqual({
    review: [concern("Stays"), concern("Again")],
    settled: [
      { unit: "c", title: "Own" },
      { unit: "a", title: "Theirs" },
    ],
  });
});
