import { expect, test } from "vitest";
import { fateOf, judgeBite } from "../src/results/bite.js";
import { coversIn } from "../src/results/covers.js";
import { failed, fault, passed, runOf, skipped } from "./runs.js";

const sound = runOf(passed("a", "one"), passed("a", "two"), failed("a", "old"), fault("b", "load"));
const rest = [failed("a", "old"), fault("b", "load")];

test.each([
  ["changes nothing, old failures included", sound, "survived"],
  ["fails a test that passed", runOf(passed("a", "one"), failed("a", "two"), ...rest), "killed"],
  ["fails a test whose name it changes", runOf(passed("a", "one"), failed("a", "three"), ...rest), "killed"],
  ["only has a test skipped", runOf(passed("a", "one"), skipped("a", "two"), ...rest), "survived"],
  ["only lowers the coverage", { ...runOf(passed("a", "one"), passed("a", "two")), exitedClean: false }, "survived"],
  ["does not load", runOf(fault("a", "load")), "invalid"],
  ["does not parse", runOf(fault("a", "syntax")), "invalid"],
  ["crashes a test file", runOf(fault("a", "crash")), "killed"],
  ["ends the run halfway", { ...runOf(passed("a", "one")), complete: false }, "killed"],
  ["stops the compiler, with no file to blame", { ...runOf(fault("", "crash")), complete: false }, "invalid"],
])("a mutant that %s", (_, mutated, fate) => {
  expect(fateOf(sound, mutated)).toBe(fate);
});

test.each([
  [0, 0, 60, "enough"],
  [3, 5, 60, "enough"],
  [11, 19, 60, "too-few"],
  [0, 1, 60, "none"],
  [0, 4, 0, "enough"],
  [9, 10, 100, "too-few"],
])("%i killed of %i, where %i percent are asked for, is %s", (killed, tried, minKilled, verdict) => {
  expect(judgeBite({ killed, tried }, minKilled)).toBe(verdict);
});

const coversOf = (name: string, criterion: string, claim?: string) =>
  coversIn(runOf(passed("tests/fee.test.js", name)), {
    files: ["tests/fee.test.js"],
    criteria: [criterion],
    before: runOf(),
    claims: claim === undefined ? {} : { [criterion]: [claim] },
  }).length > 0;

test.each([
  ["a week", "a week", true],
  ["fees › a week", "a week", true],
  ["fees › a week", "fees > a week", true],
  ["fees › a week", "fees a week", true],
  ["fees › a week", "fees", true],
  ["fees › a week", "tests/fee.test.js › fees › a week", true],
  ["TestFee › test_week[7]", "TestFee::test_week", true],
  ["TestFee › week", "TestFee/week", true],
  ["FeeTest › week()", "FeeTest.week", true],
  ["a week and a day", "a week", false],
  ["a week", "week", false],
  ["a week", "tests/fee.test.js", false],
  ["reads config.json", "json", false],
  ["GET /links/new is a form", "new is a form", false],
])("the test %j, claimed as %j, is evidence: %s", (name, claim, expected) => {
  expect(coversOf(name, "AC9", claim)).toBe(expected);
});

test.each([
  ["AC1: a week", "AC1", true],
  ["test_ac1_week", "AC1", true],
  ["TestAC1_Week", "AC1", true],
  ["test_fr_001", "FR-001", true],
  ["AC1.2 a week", "AC1.2", true],
  ["AC12: a week", "AC1", false],
  ["AC12: a week", "AC1.2", false],
  ["AC1.2 a week", "AC1", false],
  ["mac1 is read", "AC1", false],
  ["costs 1.2", "1.2", false],
  ["a test", "constructor", false],
])("the test %j is named for %j by its id: %s", (name, id, expected) => {
  expect(coversOf(name, id)).toBe(expected);
});

test("a test that fails, is skipped or is in another file is no evidence", () => {
  const run = runOf(failed("a", "one"), skipped("a", "two"), passed("b", "three"));
  expect(
    coversIn(run, { files: ["a"], criteria: ["AC1"], claims: { AC1: ["one", "two", "three"] }, before: runOf() }),
  ).toEqual([]);
});

test("an id in the name of a test that passed before is another spec's", () => {
  const run = runOf(passed("a", "AC1 old"), passed("a", "AC1 the user's"));
  const before = runOf(passed("a", "AC1 old"), failed("a", "AC1 the user's"));
  expect(coversIn(run, { files: ["a"], criteria: ["AC1"], claims: {}, before })).toMatchObject([
    { name: "AC1 the user's" },
  ]);
});
