import { expect, test } from "vitest";
import { freeze, freezeOf, projectAt, TARGET } from "./changes.js";

test.each([
  ["brunch.yaml", "settings"],
  ["Brunch.YAML", "settings"],
  [TARGET, "target"],
  [TARGET.toUpperCase(), "target"],
  ["src/old.test.js", "test"],
  ["Tests/.hidden/data.json", "test"],
  ["src/__snapshots__/a.snap", "test"],
  ["types/index.test-d.ts", "test"],
  ["test/odd\nname.js", "test"],
  ["test/fixtures/package.json", "test"],
  ["vitest.config.ts", "config"],
  ["src/deep/tsconfig.json", "config"],
  ["test/tsconfig.json", "config"],
  ["packages/a/.npmrc", "config"],
  ["scripts/lint.sh", "config"],
  ["golden/.a/b.txt", "protected"],
  ["golden/package.json", "protected"],
  ["packages/a/package.json", "manifest"],
  ["package-lock.json", "lockfile"],
  ["src/contest.js", "source"],
  ["golden-hour.js", "source"],
  ["docs/brunch.yaml", "source"],
])("%j has the role %s", (path, role) => {
  expect(freeze.roleOf(path)).toBe(role);
});

test.each([
  ["data", "data/a/b.csv"],
  ["data/", "data/b.csv"],
  ["./data/*.csv", "data/b.csv"],
  ["**/*.sql", "db/.old/1.SQL"],
  ["app/[id]", "app/[id]/page.tsx"],
  ["app/(auth)", "app/(auth)/page.tsx"],
  ["app/(auth)/**", "app/(auth)/page.tsx"],
])("protecting %s protects %s and not its neighbours", (glob, path) => {
  const { roleOf } = freezeOf({ protect: [glob] });
  expect([roleOf(path), roleOf("app/page.tsx"), roleOf("database.csv")]).toEqual(["protected", "source", "source"]);
});

test("a project in a folder freezes its own tests, and the configuration in the folders above it", () => {
  const { roleOf } = freezeOf({ projects: [projectAt("apps/web")], targets: [] });
  expect(["apps/web/test/a.js", "apps/tsconfig.json", ".npmrc", "package.json"].map(roleOf)).toEqual([
    "test",
    "config",
    "config",
    "manifest",
  ]);
  expect(["apps/website/test/a.js", "apps/api/tsconfig.json"].map(roleOf)).toEqual(["source", "source"]);
});

test("another case of a project's folder thaws nothing", () => {
  const { roleOf } = freezeOf({ projects: [projectAt("apps/Web")] });
  expect(["Apps/web/test/a.js", "APPS/tsconfig.json"].map(roleOf)).toEqual(["test", "config"]);
});
