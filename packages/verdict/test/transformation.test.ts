import { describe, expect, test } from "vitest";
import { openedPaths } from "../src/changes/amendable.js";
import { countAssertions, weakenedTests } from "../src/changes/assertions.js";
import { judgeTestCount, testsOfMerge } from "../src/results/test-count.js";
import { judgeUntil } from "../src/results/until.js";
import { added, deleted, freezeOf, modified, OTHER_TARGET, TARGET } from "./changes.js";
import { briefly, failed, fault, passed, runOf, skipped } from "./runs.js";

describe("an amendment", () => {
  const freeze = freezeOf({
    protect: ["test/golden", "test/kept.test.js"],
    targets: [TARGET, OTHER_TARGET, "test/kept.test.js"],
  });
  const opened = (paths, changes, { moves = [], follows = true } = {}) => [
    ...openedPaths({
      changes,
      moves,
      freeze,
      declared: paths.map((path) => ({ path, reason: "why" })),
      isAwaited: (target) => target === OTHER_TARGET,
      followsTheCode: () => follows,
    }).keys(),
  ];

  test.each([
    ["test", modified("test/a.test.js"), true],
    ["test", added("test/deep/helper.js"), true],
    ["test", modified(TARGET), true],
    [".", modified("src/a.test.js"), true],
    ["src/**/*.test.js", modified("src/x/a.test.js"), true],
    ["tes", modified("test/a.test.js"), false],
    ["test/b.test.js", modified("test/a.test.js"), false],
    ["test", deleted(TARGET), false],
    ["test", added(OTHER_TARGET), false],
    ["test", modified("test/golden/out.txt"), false],
    ["test", modified("test/kept.test.js"), false],
    ["test/golden/out.txt", modified("test/golden/out.txt"), false],
    ["brunch.yaml", modified("brunch.yaml"), false],
    [".", modified("package.json"), false],
    ["scripts", modified("scripts/lint.sh"), false],
    ["scripts/lint.sh", modified("scripts/lint.sh"), true],
  ])("of %s, given %j, opens it: %s", (path, change, opens) => {
    expect(opened([path], [change])).toEqual(opens ? [change.path] : []);
  });

  test("opens no check that does more than follow the code", () => {
    const paths = ["scripts/lint.sh", "package.json"];
    expect(
      opened(
        paths,
        paths.map((path) => modified(path)),
        { follows: false },
      ),
    ).toEqual([]);
  });

  test.each([
    ["test/a.test.js", "spec/a.test.js", true],
    [TARGET, "test/new.test.js", true],
    [OTHER_TARGET, "test/new.test.js", false],
    [TARGET, "src/not-run.js", false],
  ])("lets %s move to %s: %s", (from, to, may) => {
    const paths = opened([from], [deleted(from), added(to)], { moves: [{ from, to }] });
    expect(paths.includes(from) && paths.includes(to)).toBe(may);
  });
});

describe("assertions", () => {
  test.each([
    ["a.js", 'import assert from "node:assert";\nconst path = require.resolve("x"); assertValid(x);', 0, 0],
    ["a.js", '// assert.equal(a, 1);\nconst text = "expect(a).toBe(1)";', 0, 0],
    ["a.js", "assert.ok(true); assert.equal(a, a); expect(true).toBe(true); expect(a.b).toEqual(a.b);", 0, 0],
    [
      "a.js",
      "assert.equal(a, 1); assert(a === 1); expect(a)\n  .toEqual([\n1]); expect(f).toThrow(); t.is(a, 1)",
      5,
      5,
    ],
    [
      "a.js",
      "assert.ok(a); expect(a).toBeDefined(); expect(a).not.toBe(1); assert.notEqual(a, 1); assert(a !== 1)",
      5,
      0,
    ],
    ["a.js", "expect(a).to.equal(1); a.should.equal(1); expect(a).toBe(true)", 3, 2],
    ["a.py", "self.assertEqual(a, 1)\nassert a == 1\nwith pytest.raises(E): f()\nassert a\nassert True", 4, 3],
    ["a.py", "self.assertEqual(a, None)\nassert a is None\nself.assertIn(a, b)", 3, 0],
    ["a.go", 'if a != 1 { t.Errorf("no") }\nrequire.Equal(t, 1, a)\nassert.NotNil(t, a)', 3, 2],
    ["a.rs", "assert_eq!(a, 1); assert!(a); assert_ne!(a, 1);", 3, 1],
    ["A.java", "assertEquals(1, a); assertThat(a).isEqualTo(1); Assertions.assertTrue(a);", 3, 2],
    ["a.rb", "assert_equal 1, a\nexpect(a).to eq(1)\nrefute a", 3, 2],
    ["a.php", "$this->assertSame(1, $a); $this->expectException(E::class);", 2, 2],
    ["a.cc", "EXPECT_EQ(a, 1); REQUIRE(a == 1); ASSERT_TRUE(a);", 3, 2],
    ["a.snap", "expect(a).toBe(1)", 0, 0],
  ])("in %s, %j has %i, of which %i are exact", (path, source, all, exact) => {
    expect(countAssertions(path, source)).toEqual({ all, exact });
  });

  const before = "assert.equal(base, 1);\nassert.ok(base);";
  test.each([
    ["renamed", "assert.equal(root, 1);\nassert.ok(root);", "", []],
    ["in another library", "expect(base).toBe(1);\nexpect(base).toBeTruthy();", "", []],
    ["moved to another file", "assert.ok(base);", "assert.equal(base, 1);", []],
    ["emptied", "", "", ["a.js"]],
    ["commented out", "// assert.equal(base, 1);\nassert.ok(base);", "", ["a.js"]],
    ["loosened", "assert.ok(base);\nassert.ok(base);", "", ["a.js"]],
    ["traded for ones that cannot fail", "", "assert.equal(1, 1); assert.ok(true);", ["a.js"]],
  ])("that are %s", (_, after, elsewhere, weaker) => {
    const found = weakenedTests([modified("a.js", before, after), added("b.js", elsewhere)]);
    expect(found.map(({ path }) => path)).toEqual(weaker);
  });
});

describe("the count of tests", () => {
  const one = passed("a", "one");
  const two = passed("a", "two");
  const old = [failed("b", "red"), skipped("b", "later")];
  const fewer = "missing: the test run";

  test.each([
    ["renamed", [one, passed("a", "deux"), ...old], []],
    ["moved", [one, passed("c", "two"), failed("c", "red"), skipped("c", "later")], []],
    ["dropped", [one, ...old], [fewer, "missing: a › two"]],
    ["dropped for failing", [one, two, old[1]], [fewer, "missing: b › red"]],
    ["skipped", [one, skipped("a", "two"), ...old], ["skipped: a › two", fewer]],
    ["renamed, skipped and made up for", [one, skipped("a", "2"), passed("a", "x"), ...old], ["skipped: a › 2"]],
    ["skipped in place of another", [one, skipped("a", "two"), old[0], passed("b", "later")], ["skipped: a › two"]],
  ])("judges one that is %s", (_, after, problems) => {
    expect(briefly(judgeTestCount(runOf(one, two, ...old), runOf(...after)).problems)).toEqual(problems);
  });

  test("counts tests that share a name", () => {
    expect(briefly(judgeTestCount(runOf(one, one), runOf(one)).problems)).toEqual([fewer, "missing: a › one"]);
  });

  test("does not blame a skip that a broken file hid", () => {
    expect(judgeTestCount(runOf(fault("a", "load")), runOf(one, skipped("a", "two"))).problems).toEqual([]);
  });

  test("names what was renamed, and not what only moved", () => {
    const { count, renamedIn } = judgeTestCount(
      runOf(one, passed("b", "two")),
      runOf(passed("a", "un"), passed("c", "two")),
    );
    expect(count).toEqual({ before: 2, after: 2, gone: ["a › one"], added: ["a › un"] });
    expect(renamedIn).toEqual(["a", "b"]);
  });

  test("expects of a merge what either side added, less what either dropped", () => {
    const named = (...names) => runOf(...names.map((name) => passed("a", name)));
    const { tests } = testsOfMerge({
      ancestor: named("kept", "we drop", "they drop"),
      ours: named("kept", "they drop", "ours", "both"),
      theirs: named("kept", "we drop", "theirs", "both"),
    });
    expect(tests.map(({ name }) => name).toSorted()).toEqual(["both", "kept", "ours", "theirs"]);
  });
});

test.each([
  [["git", "grep", "old"], 1, "", "", "nothing-left"],
  [["git", "grep", "old"], 0, "a.js:old", "", "left"],
  [["grep", "-rq", "old"], 0, "", "", "left"],
  [["grep", "-r", "old", "scr"], 2, "", "No such file", "broken"],
  [["/usr/bin/rg", "old"], null, "", "", "broken"],
  [["find", "src", "-name", "*.js"], 0, "", "", "nothing-left"],
  [["find", "src", "-name", "*.js"], 0, "src/a.js", "", "left"],
  [["node", "left.js"], 1, "", "Cannot find module", "broken"],
  [["test", "!", "-e", "old"], 1, "", "", "left"],
  [["sh", "-c", "git grep -E 'a|b' | grep -v docs"], 1, "", "", "nothing-left"],
  [["sh", "-c", "git grep old || true"], 0, "", "", "nothing-left"],
  [["sh", "-c", "! git grep -q old"], 1, "", "", "left"],
  [["sh", "-c", "! git grep -q old"], 0, "", "", "nothing-left"],
  [["sh", "-c", "gerp old | sort"], 0, "", "gerp: not found", "broken"],
])("until %j, with exit %s and the output %j %j, is %s", (argv, exitCode, stdout, stderr, verdict) => {
  expect(judgeUntil({ argv, exitCode, stdout, stderr })).toBe(verdict);
});
