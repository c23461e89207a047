import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { ChangedFile } from "../src/changes/changed-file.js";
import {
  type CodeWriterTurn,
  putBackAfterCode,
  putBackAfterTests,
  type TestWriterTurn,
} from "../src/changes/put-back.js";
import { added, deleted, freeze, manifestWith, modified, OTHER_TARGET, refused, TARGET } from "./changes.js";

const pathsOf = (changes: ChangedFile[]) => changes.map(({ path }) => path);
const newScript = { scripts: { test: "true" } };
const newDependency = { dependencies: { left: "1.0.0", right: "2.0.0" } };

describe("after a test writer", () => {
  const undone = (changes: ChangedFile[], turn: Partial<TestWriterTurn> = {}) =>
    putBackAfterTests({ changes, freeze, targets: [TARGET], own: [], amendments: [], ...turn });
  const amending = (changes: ChangedFile[]) => ({
    amendments: changes.map(({ path }) => ({ path, reason: "outdated" })),
  });

  test("its targets, new helpers, dependencies and lockfiles stay", () => {
    const changes = [modified(TARGET), added("test/helper.js"), manifestWith(newDependency), modified("yarn.lock")];
    expect(undone(changes)).toEqual([]);
  });

  test("old tests, snapshots, protected files and configuration stay changed only by an amendment", () => {
    const changes = [
      modified("test/old.test.js"),
      deleted("test/gone.test.js"),
      modified("src/a.snap"),
      added("golden/a"),
      added("vitest.config.ts"),
      added("test/tsconfig.json"),
      manifestWith(newScript),
      modified(OTHER_TARGET),
    ];
    expect(undone(changes)).toEqual(pathsOf(changes));
    expect(undone(changes, amending(changes))).toEqual([]);
    expect(undone(changes, amending(changes.slice(1)))).toEqual(["test/old.test.js"]);
  });

  test("no amendment lets it write code, change brunch.yaml, or create or delete another unit's target", () => {
    const changes = [added("src/a.js"), modified("brunch.yaml"), added(OTHER_TARGET), deleted(OTHER_TARGET)];
    expect(undone(changes, amending(changes))).toEqual(pathsOf(changes));
  });

  test("a helper that it added in an earlier turn is its own to change", () => {
    expect(undone([modified("test/helper.js")], { own: ["test/helper.js"] })).toEqual([]);
  });

  test("a test script changed along with a dependency is left for the audit, which refuses it unless amended", () => {
    const changes = [manifestWith({ ...newScript, ...newDependency })];
    expect(undone(changes)).toEqual([]);
    expect(refused(changes, { testFiles: ["package.json"] })).toEqual(["package.json"]);
    expect(refused(changes, { testFiles: ["package.json"], amended: ["package.json"] })).toEqual([]);
  });
});

describe("after a code writer", () => {
  const undone = (changes: ChangedFile[], turn: Partial<CodeWriterTurn> = {}) =>
    putBackAfterCode({ changes, freeze, writes: [], testFiles: [], ...turn });
  const frozen = [
    modified("test/old.test.js"),
    deleted("src/a.snap"),
    added("test/new.test.js"),
    added("src/tsconfig.json"),
    added("brunch.yaml"),
    modified("golden/a"),
    modified("scripts/lint.sh"),
    manifestWith(newScript),
  ];

  test("code, dependencies and lockfiles stay", () => {
    const changes = [added("src/a.js"), manifestWith(newDependency), modified("package-lock.json")];
    expect(undone(changes, { testFiles: ["package.json", "package-lock.json"] })).toEqual([]);
  });

  test("tests and configuration are put back, new files included", () => {
    expect(undone(frozen)).toEqual(pathsOf(frozen));
  });

  test("a path named whole in writes is exempt, and a folder exempts nothing in it", () => {
    expect(undone(frozen, { writes: pathsOf(frozen) })).toEqual([]);
    expect(undone(frozen, { writes: ["test", "src", "golden", "scripts"] })).toEqual(pathsOf(frozen));
  });

  test("writes never exempts a target, or what the test writer made", () => {
    const changes = [modified(TARGET), deleted(OTHER_TARGET), modified("test/helper.js")];
    expect(undone(changes, { writes: pathsOf(changes), testFiles: ["test/helper.js"] })).toEqual(pathsOf(changes));
  });

  test("the test writer's amendment to a manifest does not open its test script to the code writer", () => {
    const changes = [manifestWith({ ...newScript, ...newDependency })];
    expect(undone(changes, { testFiles: ["package.json"] })).toEqual(["package.json"]);
  });

  test("the audit refuses exactly the files that would be put back", () => {
    const paths = [TARGET, "test/a.js", "tsconfig.json", "brunch.yaml", "golden/a", "src/a.js", "yarn.lock"];
    const kinds = fc.constantFrom(added, modified, deleted);
    fc.assert(
      fc.property(fc.subarray(paths), fc.subarray([...paths, "test", "src"]), kinds, (changed, writes, kind) => {
        const changes = changed.map((path) => kind(path));
        expect(refused(changes, { writes })).toEqual(undone(changes, { writes }));
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});
