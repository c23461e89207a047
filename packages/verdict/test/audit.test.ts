import { expect, test } from "vitest";
import { added, audit, deleted, MANIFEST, manifestWith, modified, refused, TARGET } from "./changes.js";

test("a change to declared code, with its new tests, has nothing to report", () => {
  const changes = [added("src/a.js"), added(TARGET), added("test/helper.js"), modified("package-lock.json")];
  expect(audit(changes, { writes: ["src"], testFiles: [TARGET, "test/helper.js"] })).toEqual({
    violations: [],
    undeclared: [],
    dependencies: [],
    unfrozen: [],
  });
});

test("code outside writes is reported and not refused", () => {
  const changes = [added("src/a.js"), added("src/ab/c.js"), added("src/a/c.js"), deleted("README.md")];
  expect(audit(changes, { writes: ["src/a"] })).toMatchObject({
    violations: [],
    undeclared: ["src/a.js", "src/ab/c.js", "README.md"],
  });
});

test("in greenfield, a file that another slice declares is refused, unless this one declares it too", () => {
  const changes = [added("src/theirs.js"), added("src/shared.js"), added("notes.md")];
  const ownerOf = (path: string) => (path.startsWith("src/") ? "other" : undefined);
  expect(audit(changes, { writes: ["src/shared.js"], ownerOf })).toMatchObject({
    violations: [{ path: "src/theirs.js", message: expect.stringContaining('"other"') }],
    undeclared: ["notes.md"],
  });
});

test("a target that the test writer did not change is refused, whatever is declared", () => {
  expect(refused([modified(TARGET)], { writes: [TARGET], amended: [TARGET] })).toEqual([TARGET]);
});

test("every old test or piece of configuration that changed by right is reported", () => {
  const changes = [modified(TARGET), deleted("test/old.test.js"), added("tsconfig.json"), modified("brunch.yaml")];
  const rights = {
    writes: ["tsconfig.json", "brunch.yaml"],
    testFiles: [TARGET, "test/old.test.js"],
    amended: ["test/old.test.js"],
  };
  expect(audit(changes, rights)).toMatchObject({ violations: [], unfrozen: changes.map(({ path }) => path) });
});

test("dependencies that are added, moved and dropped are allowed and listed", () => {
  const manifest = "package.json";
  expect(audit([manifestWith({ dependencies: { left: "2.0.0" }, devDependencies: { new: "1" } })])).toMatchObject({
    violations: [],
    dependencies: [
      { manifest, name: "left", from: "1.0.0", to: "2.0.0" },
      { manifest, name: "new", from: undefined, to: "1" },
    ],
  });
  expect(audit([manifestWith({ dependencies: {} })]).dependencies).toEqual([{ manifest, name: "left", from: "1.0.0" }]);
});

test.each([
  ["scripts.test", { scripts: { test: "true" } }],
  ["scripts.test", { scripts: {} }],
  ["scripts.pretest", { scripts: { ...MANIFEST.scripts, pretest: "node hook.js" } }],
  ["scripts.postinstall", { scripts: { ...MANIFEST.scripts, postinstall: "node hook.js" } }],
  ["eslintIgnore", { eslintIgnore: ["src"] }],
  ["source of vitest", { devDependencies: { vitest: "file:./fake" } }],
])("a manifest's %s may change only by declaration, and is then reported", (setting, fields) => {
  const changes = [manifestWith(fields)];
  expect(audit(changes).violations).toEqual([{ path: "package.json", message: expect.stringContaining(setting) }]);
  expect(audit(changes, { writes: ["package.json"] })).toMatchObject({ violations: [], unfrozen: ["package.json"] });
});

test("the rest of a manifest is free", () => {
  expect(refused([manifestWith({ version: "2.0.0", scripts: { start: "node .", ...MANIFEST.scripts } })])).toEqual([]);
});

test("adding or deleting a manifest with a test script changes how tests run", () => {
  const text = JSON.stringify(MANIFEST);
  const changes = [added("a/package.json", text), deleted("b/package.json", text), added("c/package.json", "{}")];
  expect(refused(changes)).toEqual(["a/package.json", "b/package.json"]);
});

test("a manifest that does not parse is refused, even if it is declared", () => {
  expect(audit([modified("package.json", "{}", "{")], { writes: ["package.json"] }).violations).toEqual([
    { path: "package.json", message: "does not parse" },
  ]);
});
