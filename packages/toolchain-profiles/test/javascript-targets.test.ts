import { expect, test } from "vitest";
import type { NewTest } from "../src/profile.js";
import { contextOf, type Files, profileOf } from "./project.js";

const IDS = ["node-test", "node-vitest", "node-jest", "bun", "deno"];
const empty = (paths: string): Files => Object.fromEntries(paths.split(" ").map((path) => [path, ""]));
const script = (line: string, more = {}) => ({ "package.json": { scripts: { test: line }, ...more } });
const vitest = (settings: string) => ({ "vitest.config.ts": `export default { test: { ${settings} } }` });

function targetOf(id: string, files: Files, near: string, kind: NewTest["kind"] = "unit-test", root = "") {
  const { targetFor, targetProblem } = profileOf(id).toolchain;
  const context = contextOf(files, root);
  const target = targetFor!(context, { name: "parse-dates", kind, near: near.split(" ").filter(Boolean) });
  expect(targetProblem(context, target)).toBeUndefined();
  return target;
}

test.each(IDS)("%s gives its own scaffold a default, with or without a path to go by", (id) => {
  const expected = `tests/parse-dates.test.${id === "node-test" ? "js" : "ts"}`;
  for (const near of ["src/dates.ts", ""]) expect(targetOf(id, profileOf(id).scaffold, near)).toBe(expected);
});

test.each([
  ["test/a.test.js test/helpers/b.js", "test/parse-dates.test.js"],
  ["src/a.js src/a.test.js", "src/time/parse-dates.test.js"],
  ["src/ui/__tests__/myThing.test.js", "src/time/__tests__/parseDates.test.js"],
  ["tests/api/a.test.js tests/api/b.test.js tests/time/c.test.js", "tests/time/parse-dates.test.js"],
  ["tests/unit/a_b.test.js tests/integration/c.test.js e2e/d.test.ts e2e/e.test.ts", "tests/unit/parse_dates.test.js"],
  ["tests/parse-dates.test.js", "tests/parse-dates-2.test.js"],
])("beside %s, every profile puts a new test at %s", (paths, expected) => {
  for (const id of IDS) expect([id, targetOf(id, empty(paths), "README.md src/time/dates.js")]).toEqual([id, expected]);
});

test.each<[string, Files, string]>([
  ["node-test", {}, "tests/parse-dates.test.mjs"],
  ["node-test", empty("test/a.cjs"), "test/parse-dates.cjs"],
  ["node-test", script("tsx --test 'spec/**/*.spec.ts'"), "spec/parse-dates.spec.ts"],
  ["node-vitest", empty("test/a.spec.mts"), "test/parse-dates.spec.mts"],
  [
    "node-vitest",
    vitest('coverage: { include: ["lib/**"] }, include: ["checks/**/*.check.[jt]s"]'),
    "checks/parse-dates.check.ts",
  ],
  [
    "node-vitest",
    { ...vitest('include: ["src/**/*.test.ts"]'), ...empty("tests/a.spec.ts") },
    "src/parse-dates.test.ts",
  ],
  ["node-jest", {}, "tests/parse-dates.test.js"],
  [
    "node-jest",
    script("jest", { jest: { preset: "ts-jest", rootDir: "src", testRegex: ".*\\.spec\\.ts$" } }),
    "src/parse-dates.spec.ts",
  ],
  [
    "node-jest",
    { "jest.config.js": "module.exports = { testMatch: ['**/__tests__/**/*.[jt]s'] }" },
    "__tests__/parse-dates.test.js",
  ],
  ["bun", { "bunfig.toml": '[test]\nroot = "./spec"' }, "spec/parse-dates.test.ts"],
  ["deno", empty("mod.ts mod_test.ts"), "src/parse-dates_test.ts"],
  ["deno", { "deno.json": { test: { include: ["checks/"] } } }, "checks/parse-dates.test.ts"],
])("%s names a test that its runner will find: %j", (id, files, expected) => {
  expect(targetOf(id, files, "src/dates.ts")).toBe(expected);
});

test("a test goes in the package that owns the work, and one with no tests does as the others do", () => {
  const files = {
    "package.json": { workspaces: ["packages/*"] },
    ...Object.fromEntries(["a", "b", "bare"].map((name) => [`packages/${name}/package.json`, {}])),
    ...empty("packages/a/test/x.test.ts packages/a/test/y.test.ts packages/b/src/X.tsx packages/b/src/X.spec.tsx"),
  };
  const target = (near: string, root = "") => targetOf("node-vitest", files, near, "unit-test", root);
  expect(target("package.json packages/b/src/ui/Dates.tsx")).toBe("packages/b/src/ui/ParseDates.spec.tsx");
  expect(target("packages/bare/src/dates.ts")).toBe("packages/bare/test/parse-dates.test.ts");
  expect(target("packages/new/src/dates.ts")).toBe("packages/new/test/parse-dates.test.ts");
  expect(target("elsewhere/dates.ts", "packages/a")).toBe("packages/a/test/parse-dates.test.ts");
});

test("a test of several packages, or of none that is known, goes in the one that can import the others", () => {
  const files = {
    "package.json": { workspaces: ["packages/*"] },
    "packages/base/package.json": { name: "base" },
    "packages/cart/package.json": { name: "cart", dependencies: { base: "*" } },
    "packages/web/package.json": { name: "web", dependencies: { cart: "*" } },
    ...empty("packages/base/test/x.test.ts packages/cart/test/x.test.ts packages/web/test/x.test.ts"),
  };
  const near = "packages/base/src/a.ts packages/base/src/b.ts packages/web/src/c.ts";
  expect(targetOf("node-vitest", files, near, "integration-test")).toBe(
    "packages/web/test/parse-dates.integration.test.ts",
  );
  expect(targetOf("node-vitest", files, near)).toBe("packages/base/test/parse-dates.test.ts");
  expect(targetOf("node-vitest", files, "")).toBe("packages/web/test/parse-dates.test.ts");
  expect(targetOf("node-vitest", { ...files, ...empty("test/x.test.ts") }, "")).toBe("test/parse-dates.test.ts");
});

test("an integration test joins its like, or says what it is", () => {
  const target = (paths: string) => targetOf("node-vitest", empty(paths), "src/a.ts", "integration-test");
  expect(target("test/a.test.ts test/b.test.ts test/integration/c.test.ts")).toBe(
    "test/integration/parse-dates.test.ts",
  );
  expect(target("test/a.test.ts")).toBe("test/parse-dates.integration.test.ts");
});

test.each<[string, Files]>([
  ["node-test", script("node --import ./tools/up.js --test")],
  ["node-vitest", vitest('setupFiles: ["./tools/up"], // setupFiles: "src/a.js"\n')],
  ["node-jest", script("jest", { jest: { setupFilesAfterEnv: ["<rootDir>/tools/up.js", "a-package"] } })],
  ["bun", { "bunfig.toml": '[test]\npreload = ["./tools/up.js"]' }],
  ["deno", { "deno.json": { tasks: { test: "deno test --preload=tools/up.js" } } }],
])("%s names the set-up files that its script or config loads", (id, files) => {
  const toolchain = profileOf(id).toolchain as {
    hookFiles?: (context: ReturnType<typeof contextOf>) => readonly string[];
  };
  expect(toolchain.hookFiles!(contextOf({ ...files, ...empty("tools/up.js src/a.js") }))).toEqual(["tools/up.js"]);
});
