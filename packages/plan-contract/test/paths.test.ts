import { posix } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { checkPlan, pathProblem } from "../src/index.js";
import { codes, only, planOf, seeded, slice, valid } from "./plans.js";

const writing = (...writes: string[]) => checkPlan(planOf([slice("a", { writes })]));
const targeting = (target: string) =>
  checkPlan(planOf([slice("a", { verification: [{ kind: "unit-test", target }] })]));

test.each(["a.ts", ".", "./a/", "a/../b", ".github/x", ".gitignore", "a.git/x", "..a", "내 앱/[id].ts", "~a"])(
  "%j is a safe path",
  (path) => expect(pathProblem(path)).toBeUndefined(),
);

test.each<[string, RegExp]>([
  ["", /empty/],
  ["/etc/hosts", /absolute/],
  ["\\\\server\\share", /absolute/],
  ["C:/x", /drive/],
  ["./c:x", /drive/],
  ["~/x", /home/],
  ["..", /leaves/],
  ["a/../../b", /leaves/],
  ["a\\..\\..\\b", /leaves/],
  ["a\nb", /control/],
  ["a\u202eb", /control/],
  ["src\\a.ts", /backslash/],
  ["a".repeat(5000), /longer/],
])("%.20j is not a safe path", (path, reason) => expect(pathProblem(path)).toMatch(reason));

test.each([
  ".git",
  ".GIT/config",
  "vendor/x/.git/hooks/a",
  ".git./config",
  ".git . /config",
  "GIT~1/config",
  ".git::$INDEX_ALLOCATION/config",
  ".g\u200cit/config",
  "\ufeff.git/config",
  "a\\.git\\config",
  ".git/../a",
])("%j is a spelling of .git", (path) => {
  expect(pathProblem(path)).toMatch(/\.git/);
  expect(codes(writing(path))).toEqual(["invalid-path"]);
});

test("a plan's paths are normalised and listed once", () => {
  const { slices } = valid(writing("./src//a.ts", "src\\a.ts", "docs/", "x/../y"));
  expect(slices[0]?.writes).toEqual(["src/a.ts", "docs", "y"]);
  expect(valid(targeting(".\\tests\\a.ts")).slices[0]?.verification[0]?.target).toBe("tests/a.ts");
});

test.each(["../outside.mjs", ".", "a.ts "])("a plan cannot write %j", (path) => {
  expect(only(writing(path))).toMatchObject({ code: "invalid-path", message: expect.stringContaining(`"${path}"`) });
});

test.each(["--watch", "./-a.test.ts"])("the target %s would be read as an option", (target) => {
  expect(only(targeting(target)).message).toMatch(/option/);
});

test("a * is kept, with a warning that names the folder", () => {
  const result = writing("src/lib/**/*.ts");
  expect(valid(result).slices[0]?.writes).toEqual(["src/lib/**/*.ts"]);
  expect(only(result)).toMatchObject({ code: "glob-in-path", hint: expect.stringContaining('folder, "src/lib"') });
});

test("an accepted path resolves inside the repository, to the path that the plan returns", () => {
  const parts = fc.array(fc.constantFrom("a", "b", ".", "..", "", ".git", "c:", "~", " "), { maxLength: 6 });
  fc.assert(
    fc.property(parts, (names) => {
      const result = writing(names.join("/"));
      if (!result.ok) return;
      const resolved = posix.resolve("/repo", names.join("/"));
      expect(resolved).toBe(`/repo/${result.plan.slices[0]?.writes[0]}`);
      expect(resolved).not.toContain(".git");
      expect(valid(checkPlan(result.plan))).toStrictEqual(result.plan);
    }),
    { ...seeded, numRuns: 1000 },
  );
});
