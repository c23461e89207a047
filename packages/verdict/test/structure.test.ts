import { mkdirSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { scratchFolder } from "../../../tools/testing/scratch-folder.js";
import type { ChangedFile } from "../src/changes/changed-file.js";
import { added, modified, refused } from "./changes.js";

test.each([
  ".git/config",
  "src/.GIT/hooks/pre-commit",
  "src/.git",
  ".git./config",
  ".git /config",
  "GIT~1/config",
  ".git::$INDEX_ALLOCATION/config",
  ".g\u200cit/config",
  "src\\.git\\config",
])("%j is refused as a spelling of .git, even if it is declared", (file) => {
  expect(refused([added(file)], { writes: [file] })).toEqual([file]);
});

test("names that only look like .git are allowed", () => {
  expect(refused([".gitignore", ".github/ci.yml", "repo.git/a", "git/a"].map((file) => added(file)))).toEqual([]);
});

test.each(["added", "modified", "deleted"] as const)("a gitlink that is %s is refused", (kind) => {
  expect(refused([{ path: "vendor/lib", kind, type: "gitlink" }], { writes: ["vendor"] })).toEqual(["vendor/lib"]);
});

const conflict = (size: number) => `${"<".repeat(size)} ours\na\n${"=".repeat(size)}\nb\n${">".repeat(size)} theirs\n`;

test("new conflict markers are refused, whole or half resolved", () => {
  expect(refused([added("a.js", conflict(7)), modified("b.js", "", "b\r\n>>>>>>> theirs\r\n")])).toEqual([
    "a.js",
    "b.js",
  ]);
});

test("markers made longer by the conflict-marker-size attribute are refused too", () => {
  expect(refused([added("a.md", conflict(32))])).toEqual(["a.md"]);
});

test("markers that were there before, underlined headings and prompts are not conflicts", () => {
  const changes = [modified("a.md", conflict(7), `More.\n${conflict(7)}`), added("b.md", "Heading\n=======\n>>> 1\n")];
  expect(refused(changes)).toEqual([]);
});

const link = (file: string): ChangedFile => ({ path: file, kind: "added", type: "symlink" });
const refusedLinks = (changed: string[], links: Record<string, string>) =>
  refused(changed.map(link), { links: new Map(Object.entries(links)) });

test.each(["/etc", "../..", "../../repo/src", "C:\\Users", "../.git/hooks", "link"])(
  "a link from src/link to %s is refused",
  (target) => {
    expect(refusedLinks(["src/link"], { "src/link": target })).toEqual(["src/link"]);
  },
);

test("a link that stays inside is allowed, and an old one that leaves is not blamed on it", () => {
  expect(refusedLinks(["src/link"], { "src/link": "../docs/./a.md", old: "/etc" })).toEqual([]);
});

test("a link that leaves by way of another is refused", () => {
  expect(refusedLinks(["out"], { "a/up": "..", out: "a/up/.." })).toEqual(["out"]);
});

test("a link that turns an old one outwards is refused", () => {
  expect(refusedLinks(["a/up"], { "a/up": "..", old: "a/up/.." })).toEqual(["a/up"]);
});

test("no link that the kernel follows out of the tree is allowed", () => {
  const root = path.join(scratchFolder(), "outer/repo");
  mkdirSync(path.join(root, "a/b"), { recursive: true });
  const names = ["x", "a/y", "a/b/z"];
  const target = fc
    .array(fc.constantFrom("..", "..", ".", "a", "b", "x", "y", "z"), { minLength: 1, maxLength: 3 })
    .map((parts) => parts.join("/"));
  const followed = (name: string): string | undefined => {
    try {
      return realpathSync.native(path.join(root, name));
    } catch {
      return undefined;
    }
  };
  const seen = new Set<boolean>();
  fc.assert(
    fc.property(fc.array(target, { minLength: 3, maxLength: 3 }), (targets) => {
      const links = Object.fromEntries(names.map((name, index) => [name, targets[index]!]));
      for (const [name, to] of Object.entries(links)) symlinkSync(to, path.join(root, name));
      const ends = names.map(followed);
      for (const name of names) rmSync(path.join(root, name));

      const outside = names.filter((_, index) => ends[index] && !`${ends[index]}/`.startsWith(`${root}/`));
      const found = refusedLinks(names, links);
      expect(found).toEqual(expect.arrayContaining(outside));
      if (outside.length === 0 && ends.every(Boolean)) expect(found).toEqual([]);
      if (ends.every(Boolean)) seen.add(outside.length > 0);
    }),
    { seed: 1, numRuns: 1000 },
  );
  expect(seen.size).toBe(2);
});
