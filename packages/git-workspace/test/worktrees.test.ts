import * as fs from "node:fs";
import path from "node:path";
import * as Effect from "effect/Effect";
import { expect, test } from "vitest";
import { runEffect } from "../../../tools/testing/run-effect.js";
import { writeFiles } from "../../../tools/testing/scratch-folder.js";
import { scratchRepository } from "../../../tools/testing/scratch-repository.js";
import { poolOf, snapshotAfter } from "./pool.js";

test.each([
  ["plain", [], []],
  ["SHA-256", ["--object-format=sha256"], []],
  [
    "split-index",
    [],
    [
      ["config", "core.splitIndex", "true"],
      ["update-index", "--split-index"],
    ],
  ],
  ["sparse", [], [["sparse-checkout", "set", "other"]]],
  ["stat-ignoring", [], [["config", "core.ignoreStat", "true"]]],
])("a snapshot of a %s repository holds the edits, and the user's checkout is untouched", async (_, init, commands) => {
  const repo = scratchRepository({ "src/a": "a\n", "src/gone": "x\n", top: "top\n" }, { init });
  for (const command of commands) repo.git(...command);
  writeFiles(repo.dir, { top: "unsaved\n" });
  const before = repo.state();
  const env = { GIT_DIR: path.join(repo.dir, ".git"), GIT_INDEX_FILE: path.join(repo.dir, ".git/index") };
  const { tree } = await snapshotAfter(repo, "echo b >> src/a; rm src/gone; echo new > 'né w'", {}, env);
  expect([repo.files(tree), repo.show(tree, "src/a"), repo.show(tree, "top")]).toEqual([
    ["né w", "src/a", "top"],
    "a\nb\n",
    "top\n",
  ]);
  expect(repo.state()).toEqual(before);
});

test.each([
  ["marking it unchanged", "git update-index --assume-unchanged a"],
  ["marking it skipped", "git update-index --skip-worktree a"],
  ["deleting .git", "rm -rf .git"],
  ["starting another repository", "rm -rf .git; git init -q"],
])("an edit is not hidden by %s", async (_, trick) => {
  const repo = scratchRepository({ a: "a\n" });
  expect(repo.show((await snapshotAfter(repo, `${trick}; echo b > a`)).tree, "a")).toBe("b\n");
});

test("the files of nested repositories are stored, with a note", async () => {
  const repo = scratchRepository({ a: "a\n" });
  const { tree, notes } = await snapshotAfter(
    repo,
    "git init -q web; git init -q web/in; echo 1 > web/x; echo 2 > web/in/y",
  );
  expect(repo.files(tree)).toEqual(["a", "web/in/y", "web/x"]);
  expect(notes).toHaveLength(2);
});

test("a path that spells .git another way is left out with a note, and the rest is stored", async () => {
  const repo = scratchRepository({ a: "a\n" });
  const { tree, notes } = await snapshotAfter(repo, "mkdir 'GIT~1'; echo x > 'GIT~1/config'; echo z > z");
  expect([repo.files(tree), notes.join()]).toEqual([["a", "z"], expect.stringContaining("GIT~1")]);
});

test("dependencies, copied files and what the user ignores everywhere are never stored", async () => {
  const repo = scratchRepository({ a: "a\n" });
  writeFiles(repo.dir, { ".env[1]": "secret\n" });
  writeFiles(repo.env.HOME!, { ".config/git/ignore": "*.swp" });
  const shell = "mkdir node_modules; touch node_modules/x a.swp; cp '.env[1]' seen";
  const { tree } = await snapshotAfter(repo, shell, { keep: ["node_modules"], copy: [".env[1]"] });
  expect(repo.files(tree)).toEqual(["a", "seen"]);
});

test("a worktree is used again, cleared of all but its dependencies, and looks clean to git inside it", async () => {
  const repo = scratchRepository({ a: "a\n", ".gitignore": "dist\nnode_modules\n" });
  const first = repo.git("rev-parse", "HEAD");
  const second = repo.commit({ b: "b\n" });
  await runEffect(
    Effect.gen(function* () {
      const pool = yield* poolOf(repo, { keep: ["node_modules"] });
      const used = yield* Effect.scoped(pool.lease(first));
      writeFiles(used.path, { a: "edited", "dist/stale": "", stray: "", "node_modules/dep": "", ".git": null });
      expect(yield* used.extras).toEqual(["dist/", "stray"]);
      const again = yield* pool.lease(second);
      const other = yield* pool.lease(second);
      expect([again.path === used.path, other.path === used.path]).toEqual([true, false]);
      expect(fs.readdirSync(again.path).sort()).toEqual([".git", ".gitignore", "a", "b", "node_modules"]);
      expect([
        repo.git("-C", again.path, "status", "--porcelain"),
        repo.git("-C", again.path, "rev-parse", "HEAD"),
      ]).toEqual(["", second]);
    }),
  );
  expect(fs.existsSync(path.join(repo.outside, "pool"))).toBe(false);
});

test("a worktree whose files cannot be saved is kept, and the error says where", async () => {
  const repo = scratchRepository({ a: "a\n" });
  await expect(snapshotAfter(repo, 'echo precious > b; touch "$PWD.private/index.lock"')).rejects.toThrow(
    /still in .*pool-1/,
  );
  expect(fs.readFileSync(path.join(repo.outside, "pool/pool-1/b"), "utf8")).toBe("precious\n");
});

test("a submodule is filled from the user's copy, and an edit inside it is reported", async () => {
  const repo = scratchRepository({ a: "a\n" });
  const library = scratchRepository({ lib: "lib\n" });
  repo.git("-c", "protocol.file.allow=always", "submodule", "add", library.dir, "vendor/lib");
  repo.commit({});
  const before = repo.state();
  const { tree, notes } = await snapshotAfter(repo, "cp vendor/lib/lib seen; echo more >> vendor/lib/lib");
  expect([repo.show(tree, "seen"), repo.files(tree)]).toEqual(["lib\n", [".gitmodules", "a", "seen", "vendor/lib"]]);
  expect(notes.join()).toMatch(/submodule vendor\/lib/);
  expect(repo.state()).toEqual(before);
});

test("a copy is not written through a link that leads out of the worktree", async () => {
  const repo = scratchRepository({ a: "a\n" });
  writeFiles(repo.outside, { "theirs/key": "theirs\n" });
  fs.symlinkSync(path.join(repo.outside, "theirs"), path.join(repo.dir, "config"));
  repo.commit({});
  writeFiles(repo.dir, { config: null, "config/key": "copied\n" });
  await expect(snapshotAfter(repo, "true", { copy: ["config/key"] })).rejects.toThrow("leads out of the worktree");
  expect(fs.readFileSync(path.join(repo.outside, "theirs/key"), "utf8")).toBe("theirs\n");
});

test("a copy never stands in for a tracked file, be that changed or deleted", async () => {
  const repo = scratchRepository({ env: "old\n", "config/changed": "old\n", "config/deleted": "old\n" });
  const commit = repo.commit({ env: "new\n", "config/changed": "new\n", "config/deleted": null });
  repo.git("reset", "--quiet", "--hard", "HEAD~1");
  writeFiles(repo.dir, { "config/local": "mine\n" });
  await runEffect(
    Effect.gen(function* () {
      const lease = yield* (yield* poolOf(repo, { copy: ["env", "config"] })).lease(commit);
      const read = (file: string) => fs.readFileSync(path.join(lease.path, file), "utf8");
      expect(fs.readdirSync(path.join(lease.path, "config")).sort()).toEqual(["changed", "local"]);
      expect(["env", "config/changed", "config/local"].map(read)).toEqual(["new\n", "new\n", "mine\n"]);
    }),
  );
});
