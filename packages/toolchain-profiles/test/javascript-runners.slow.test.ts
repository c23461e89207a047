import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { EMPTY_RUN, type Files, outline, projectOf } from "./project.js";

const RUNNERS = ["mocha@12.0.3", "ava@6.4.1", "tap@21.8.0", "tape@5.12.0", "@playwright/test@1.66.1", "jest@22.4.4"];

let modules = process.env.PROFILE_TEST_MODULES;
let installation: string | undefined;
beforeAll(() => {
  if (modules) return;
  installation = fs.mkdtempSync(path.join(os.tmpdir(), "brunch-runners-"));
  fs.writeFileSync(path.join(installation, "package.json"), "{}");
  execFileSync("npm", ["install", "--no-audit", "--no-fund", "--prefer-offline", "--silent", ...RUNNERS], {
    cwd: installation,
  });
  modules = path.join(installation, "node_modules");
});
afterAll(() => installation && fs.rmSync(installation, { recursive: true, force: true }));

function project(id: string, script: string, files: Files, manifest = {}) {
  const made = projectOf(id, { "package.json": { scripts: { test: script }, ...manifest }, ...files });
  fs.symlinkSync(modules!, path.join(made.checkout, "node_modules"));
  return made;
}

/** Files that go wrong before any test runs, each after the line that takes in the runner. */
const unsound = (start: string, ending = "js"): Files => ({
  [`test/exits.${ending}`]: `${start} process.exit(0);`,
  [`test/imports-unparsed.${ending}`]: `${start} require("../unparsed.js");`,
  [`test/unloaded.${ending}`]: `${start} require("../missing.js");`,
  [`test/unparsed.${ending}`]: `${start} const = 1;`,
  "unparsed.js": "const = 1;",
});
const faultsOfUnsound = (ending = "js") => [
  `crash test/exits.${ending}`,
  `load test/imports-unparsed.${ending}`,
  `load test/unloaded.${ending}`,
  `syntax test/unparsed.${ending}`,
];

test("Mocha: each file has its own verdict, whatever the others do", () => {
  const result = project("node-mocha", "nyc mocha --bail -R dot --check-leaks test/", {
    ...unsound(""),
    "test/a.js": `describe("g", () => { it("breaks", () => require("assert").strictEqual(1, 2)); it("todo"); });
      it("retried", function () { this.retries(1); if (this.test.currentRetry() === 0) throw new Error("once"); });`,
    "test/b.js": 'describe("open", () => { it("lost", () => {}); throw new Error("in a group"); });',
    "test/c.js": 'describe("hook", () => { before(() => { throw new Error("no"); }); it("unrun", () => {}); });',
    "test/d.js":
      'it("quits", () => process.exit(0)); it("works", () => require("assert")(!process.argv.includes("--reporter")));',
    "test/only.js": 'it.only("alone", () => {});',
  }).test();
  expect(result.complete).toBe(true);
  expect(outline(result).filter((line) => line !== "passed test/only.js: alone")).toEqual([
    "passed test/a.js: retried",
    "failed test/a.js: g › breaks",
    "skipped test/a.js: g › todo",
    "skipped test/c.js: hook › unrun",
    "failed test/d.js: quits",
    "passed test/d.js: works",
    "load test/b.js",
    "crash test/c.js",
    "crash test/d.js",
    ...faultsOfUnsound().toSpliced(2, 0, "syntax test/only.js"),
  ]);
  expect(result.tests[1]!.message).toMatch(/test\/a\.js:1[^]*expected: 2\nactual: 1/);
});

test("Mocha: a target runs alone, with the config's set-up, unless the config leaves it out", () => {
  const made = project("node-mocha", "mocha", {
    ".mocharc.yml": "spec: spec/*.js\nrequire: ./up.js\nparallel: true",
    "up.js": "global.one = 1;",
    "spec/_hooks.js": "before(() => { global.two = 2; });",
    "spec/a.js": 'it("adds", () => require("assert").strictEqual(one + two, 3));',
    "spec/b.js": 'it("breaks", () => { throw new Error("no"); });',
    "other/c.js": 'it("works", () => {});',
  });
  const result = made.test(["spec/a.js", "other/c.js"]);
  expect([result.exitedClean, ...outline(result)]).toEqual([true, "passed spec/a.js: adds"]);
  made.write("spec/a.js", 'it("typed", () => one);');
  expect(made.run(made.toolchain.targetCommand!(made.context(), "spec/a.js")).stdout).toMatch(/1 passing[^\n]*\s*$/);
  expect(project("node-mocha", "mocha", {}).test()).toEqual(EMPTY_RUN);
});

test("AVA: each file has its own verdict, and a target runs alone unless AVA leaves it out", () => {
  const start = 'const test = require("ava");';
  const made = project("node-ava", "xo && c8 ava --fail-fast -u && tsd", {
    ...unsound(start),
    "test/a.js": `${start} test("breaks", (t) => t.is(1, 2)); test.todo("todo"); test.failing("known", (t) => t.fail());
      test("snapshot", (t) => t.snapshot(1));`,
    "test/b.js": `${start} test.only("alone", (t) => t.pass()); test("hidden", (t) => t.fail());`,
    "test/_helper.js": `${start} test("works", (t) => t.pass());`,
  });
  const result = made.test();
  const ofB = ["passed test/b.js: alone", "skipped test/b.js: hidden"];
  expect(result.complete).toBe(true);
  expect(outline(result)).toEqual([
    "failed test/a.js: breaks",
    "skipped test/a.js: todo",
    "skipped test/a.js: known",
    "failed test/a.js: snapshot",
    ...ofB,
    ...faultsOfUnsound(),
  ]);
  expect(result.tests[0]!.message).toMatch(/- 1\n\+ 2/);
  expect(outline(made.test(["test/b.js"]))).toEqual(ofB);
  expect(made.test(["test/_helper.js"])).toEqual(EMPTY_RUN);
});

test.each([
  ["tap", "c8 tap --100 -b -Rterse test/*.js", 'const { test } = require("tap");'],
  ["tape", "nyc tape 'test/*.js' | tap-spec", 'const test = require("tape");'],
])("%s: each file has its own verdict, and a target runs alone unless the script leaves it out", (_, script, start) => {
  const works = `${start} test("works", (t) => { t.ok(true); t.end(); });`;
  const made = project("node-tap", script, {
    ...unsound(start),
    "test/a.js": `${start} test("g", (t) => { t.test("breaks", (t) => { t.equal(1, 2); t.end(); }); t.end(); });
      test("off", { skip: true }, (t) => t.end()); test("throws", () => { throw new Error("no"); });`,
    "test/b.js": works,
    "test/empty.js": "",
    "other/c.js": works,
  });
  const result = made.test();
  expect(result.complete).toBe(true);
  expect(
    outline(result)
      .map((line) => line.replace(/^\w+ (test\/a\.js: g)$/, "$1"))
      .sort(),
  ).toEqual(
    [
      "test/a.js: g",
      "failed test/a.js: g › breaks",
      "skipped test/a.js: off",
      "failed test/a.js: throws",
      "passed test/b.js: works",
      ...faultsOfUnsound(),
    ].sort(),
  );
  const alone = made.test(["test/b.js", "other/c.js"]);
  expect([alone.exitedClean, ...outline(alone)]).toEqual([true, "passed test/b.js: works"]);
});

test("Playwright: a file that does not load stops no other, and a target runs alone", () => {
  const start = 'const { test, expect } = require("@playwright/test");';
  const made = project("playwright", "playwright test -x", {
    "playwright.config.js": 'module.exports = { testDir: "test", updateSnapshots: "all" };',
    "test/a.spec.js": `${start} test.describe("g", () => { test("works", () => {}); test.skip("off", () => {}); });
      test("snapshot", () => expect("a").toMatchSnapshot());`,
    "test/only.spec.js": `${start} test.only("alone", () => {});`,
    "test/unloaded.spec.js": `${start} require("../missing.js");`,
    "other/c.spec.js": `${start} test("works", () => {});`,
  });
  const result = made.test();
  expect(result.complete).toBe(true);
  expect(outline(result)).toEqual([
    "passed test/a.spec.js: g › works",
    "skipped test/a.spec.js: g › off",
    "failed test/a.spec.js: snapshot",
    "syntax test/only.spec.js",
    "load test/unloaded.spec.js",
  ]);
  made.write("test/b.spec.js", `${start} test("works", () => {});`);
  const alone = made.test(["test/b.spec.js", "other/c.spec.js"]);
  expect([alone.exitedClean, ...outline(alone)]).toEqual([true, "passed test/b.spec.js: works"]);
});

test("an old Jest reports each test and each fault, and runs a target alone", () => {
  const { "test/exits.test.js": _exits, ...files } = unsound("", "test.js");
  const made = project(
    "node-jest",
    "jest --coverage",
    {
      ...files,
      "test/a.test.js":
        'it("works", () => expect(process.argv).toHaveLength(2)); it("breaks", () => expect(1).toBe(2)); it.skip("off", () => {});',
    },
    { jest: { testEnvironment: "node", bail: true } },
  );
  const ofA = ["passed test/a.test.js: works", "failed test/a.test.js: breaks", "skipped test/a.test.js: off"];
  const result = made.test();
  expect([result.complete, ...outline(result)]).toEqual([true, ...ofA, ...faultsOfUnsound("test.js").slice(1)]);
  expect(outline(made.test(["test/a.test.js"]))).toEqual(ofA);
  expect(made.test(["test/none.test.js"])).toEqual(EMPTY_RUN);
});
