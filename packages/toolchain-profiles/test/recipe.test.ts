import { expect, test } from "vitest";
import { customProfile } from "../src/custom/custom-profile.js";
import type { RunnerOutput } from "../src/profile.js";
import { contextOf, outline } from "./project.js";

const context = contextOf({ "t/a.t": "", "t/b.t": "" });

function read(run: string, ended: Partial<RunnerOutput>) {
  const { toolchain } = customProfile({ run: run.split(" "), tests: ["t/*.t"] });
  const [invocation] = toolchain.tests(context, "all", "/scratch");
  return invocation!.read({ exitCode: 0, stdout: "", stderr: "", report: undefined, ...ended });
}

const junit = (file: string) => `<testsuite><testcase file="${file}" name="works"/></testsuite>`;
const folder = (files: Record<string, string>) => read("run {reports}", { reports: new Map(Object.entries(files)) });

test("a folder's JUnit and TAP reports are read together, and its other files are not", () => {
  const run = folder({
    "deep/a.xml": junit("t/a.t"),
    "b.tap": "# Subtest: t/b.t\n    ok 1 - works\n    1..1\nok 1 - t/b.t\n1..1\n",
    "summary.xml": "<summary/>",
    "a.txt": "not ok",
  });
  expect(outline(run)).toEqual(["passed t/b.t: t/b.t › works", "passed t/a.t: works"]);
  expect(run.complete).toBe(true);
});

test.each<[string, Record<string, string>]>([
  ["nothing", {}],
  ["only other XML", { "summary.xml": "<summary/>" }],
  ["a report that is cut short", { "a.xml": junit("t/a.t"), "b.xml": "<testsuite>" }],
  ["an empty report", { "a.xml": junit("t/a.t"), "b.xml": "" }],
])("a folder with %s is an incomplete run", (_, files) => {
  expect(folder(files)).toMatchObject({ complete: false, tests: [] });
});

test("TAP gives each point its status, and a group is no test", () => {
  const tap = `TAP version 14
some noise
# Subtest: dates
    ok 1 - parses
    not ok 2 - rounds
      ---
      expected: 2
      ...
    1..2
not ok 1 - dates
ok 2 - later # SKIP not here
not ok 3 - some day # TODO
ok 4
1..4
`;
  const run = read("run {file}", { stdout: tap, exitCode: 1 });
  expect(outline(run)).toEqual([
    "passed t/a.t: dates › parses",
    "failed t/a.t: dates › rounds",
    "skipped t/a.t: later",
    "skipped t/a.t: some day",
    "passed t/a.t: test 4",
  ]);
  expect(run.tests[1]!.message).toBe("expected: 2");
  expect(read("run {file} {report}", { report: tap, exitCode: 1 })).toEqual(run);
});

test.each([
  ["no TAP", "all is well\n"],
  ["no plan", "ok 1 - a\n"],
  ["fewer points than planned", "1..2\nok 1 - a\n"],
  ["a bail-out", "1..1\nok 1 - a\nBail out!\n"],
  ["a subtest that is cut short", "# Subtest: a\n    1..2\n    ok 1 - b\nok 1 - a\n1..1\n"],
])("output with %s is an incomplete run", (_, stdout) => {
  expect(read("run {file}", { stdout })).toMatchObject({ complete: false, tests: [] });
});

test("a plan of no tests is a whole run with none", () => {
  expect(read("run {file}", { stdout: "1..0 # SKIP\n" })).toMatchObject({ complete: true, tests: [], faults: [] });
});
