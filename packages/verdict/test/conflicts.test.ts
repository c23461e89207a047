import { expect, test } from "vitest";
import { assertionsOwed, overreachIn } from "../src/changes/conflicts.js";
import { freeze } from "./changes.js";

const hunk = (ours, theirs) => `<<<<<<< ours\n${ours}=======\n${theirs}>>>>>>> theirs\n`;
const manifest = (script, version = "1") => JSON.stringify({ version, scripts: { test: script } });

test.each([
  ["only the version conflicts, and the script is kept", ["a", "a", "a", "a"], false],
  ["only the version conflicts, and the script is changed", ["a", "a", "a", "true"], true],
  ["their new script is taken", ["a", "a", "a && b", "a && b"], false],
  ["their new script is dropped", ["a", "a", "a && b", "a"], true],
  ["our new script is dropped", ["a", "a && b", "a", "a"], true],
  ["both changed the script, and it is joined", ["a", "a && b", "a && c", "a && b && c"], false],
])("in a manifest where %s", (_, scripts, isRefused) => {
  const [ancestor, ours, theirs, settled] = scripts.map((script, index) => manifest(script, `${index}`));
  const conflict = { path: "package.json", ancestor, ours, theirs, marked: "", settled };
  expect(overreachIn(conflict, freeze)).toHaveLength(isRefused ? 1 : 0);
});

test.each([
  ["both sides are kept", "set -e\nlint a,\nlint b\ncheck\nend c\n", false],
  ["its lines end as on Windows", "set -e\r\nlint a\r\ncheck\r\nend d\r\n", false],
  ["a line before the conflict is dropped", "lint a\ncheck\nend c\n", true],
  ["a line between two conflicts is dropped", "set -e\nlint a\nend c\n", true],
  ["a line is put before everything", "exit 0\nset -e\nlint a\ncheck\nend c\n", true],
  ["it is deleted", undefined, true],
])("in a gate's script where %s", (_, settled, isRefused) => {
  const marked = `set -e\n${hunk("lint a\n", "lint b\n")}check\n${hunk("end c\n", "end d\n")}`;
  const conflict = { ancestor: "", ours: "ours", theirs: "theirs", marked, settled };
  expect(overreachIn({ ...conflict, path: "scripts/lint.sh" }, freeze)).toHaveLength(isRefused ? 1 : 0);
  expect(overreachIn({ ...conflict, path: "src/any.sh" }, freeze)).toEqual([]);
});

test.each([
  ["kept", "ours", 0],
  ["deleted", undefined, 0],
  ["rewritten", "exit 0", 1],
])("configuration that one side deleted is %s", (_, settled, refusals) => {
  const conflict = {
    path: "scripts/lint.sh",
    ancestor: "old",
    ours: "ours",
    theirs: undefined,
    marked: "ours",
    settled,
  };
  expect(overreachIn(conflict, freeze)).toHaveLength(refusals);
});

const is = (...values) => values.map((value) => `assert.equal(f(), ${value});\n`).join("");

test.each([
  ["each side adds one", is(1), is(1, 2), is(1, 3), is(1) + hunk(is(2), is(3)), 3],
  ["both change the same one", is(1), is(2), is(3), hunk(is(2), is(3)), 1],
  ["both also add the same one", is(1), is(2, 9), is(3, 9), hunk(is(2), "") + is(9), 2],
  ["one side drops what the other changes", is(1, 2), is(1), is(1, 3), is(1) + hunk("", is(3)), 1],
  ["one side deletes the file", is(1), is(1, 2), undefined, is(1, 2), 0],
])("the assertions owed where %s", (_, ancestor, ours, theirs, marked, all) => {
  expect(assertionsOwed({ path: "a.test.js", ancestor, ours, theirs, marked, settled: "" })).toEqual({
    all,
    exact: all,
  });
});
