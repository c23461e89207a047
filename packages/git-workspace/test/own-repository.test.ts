import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import path from "node:path";
import * as Effect from "effect/Effect";
import { expect, test } from "vitest";
import { runEffect } from "../../../tools/testing/run-effect.js";
import { writeFiles } from "../../../tools/testing/scratch-folder.js";
import { type ScratchRepository, scratchRepository } from "../../../tools/testing/scratch-repository.js";
import { hasTool } from "../../../tools/testing/tool-availability.js";
import { findGit, findRepository } from "../src/index.js";
import { reclaimWorktrees } from "../src/worktrees/reclaim.js";
import { poolOf, snapshotAfter } from "./pool.js";

const sh = (repo: ScratchRepository, line: string, cwd = repo.dir) =>
  execFileSync("sh", ["-ec", line], { cwd, env: repo.env, encoding: "utf8", stdio: "pipe" });

/** Every file of the user's `.git` but the objects, with its content. */
const gitFolder = ({ dir }: ScratchRepository) =>
  fs
    .readdirSync(path.join(dir, ".git"), { recursive: true, withFileTypes: true })
    .map((entry) => [path.join(entry.parentPath, entry.name), entry.isFile()] as const)
    .filter(([file, isFile]) => isFile && !file.includes("/objects/"))
    .map(([file]) => [file, fs.readFileSync(file, "base64")]);

test("nothing that git does in a worktree reaches the user's refs, stash, config, hooks or remote", async () => {
  const repo = scratchRepository({ a: "a\n" });
  repo.commit({ b: "b\n" });
  sh(repo, "git branch precious; git tag v1; git clone -q --bare . ../remote; git remote add origin ../remote");
  writeFiles(repo.dir, { "notes.txt": "private\n" });
  repo.git("stash", "-qu");
  const before = [gitFolder(repo), repo.git("ls-remote", "origin")];
  const habits = `git describe --tags > seen; git stash list >> seen; git stash pop || true
    git branch -D precious; git tag -d v1; git config user.name Agent; git commit -qam Mine --allow-empty
    echo exit > "$(git rev-parse --git-path hooks)/post-merge"; git push -f origin HEAD:refs/heads/main || true
    git checkout -qf main; git reset -q --hard HEAD~1; git gc -q --prune=now`;
  const { tree } = await snapshotAfter(repo, habits);
  expect([repo.files(tree), repo.show(tree, "seen")]).toEqual([["a", "seen"], "v1\n"]);
  expect([gitFolder(repo), repo.git("ls-remote", "origin")]).toEqual(before);
  expect(repo.git("fsck", "--no-dangling")).toBe("");
});

test("a folder of hooks that the user shares among repositories is not the worktree's", async () => {
  const repo = scratchRepository({ a: "a\n" });
  sh(repo, 'git config --global core.hooksPath "$HOME/hooks"');
  const { tree } = await snapshotAfter(repo, "git rev-parse --git-path hooks > seen");
  expect(repo.show(tree, "seen")).toBe(".git/hooks\n");
});

test("the next user of a worktree gets none of the last one's config, and a stash that is left is reported", async () => {
  const repo = scratchRepository({ a: "a\n" });
  await runEffect(
    Effect.gen(function* () {
      const pool = yield* poolOf(repo);
      const used = yield* Effect.scoped(pool.lease("main"));
      sh(repo, "git config alias.mine status; echo b > a; git stash -q", used.path);
      expect((yield* used.snapshot).notes.join()).toContain("git stash");
      const again = yield* pool.lease("main");
      expect(sh(repo, "git stash list; git config alias.mine || true", again.path)).toBe("");
      expect(repo.git("worktree", "list")).not.toContain("\n");
    }),
  );
});

test("a program that the config of a worktree or its submodule names is not run by a snapshot", async () => {
  const repo = scratchRepository({ a: "a\n" });
  repo.git("-c", "protocol.file.allow=always", "submodule", "add", scratchRepository({ a: "lib\n" }).dir, "lib");
  repo.commit({});
  const ran = path.join(repo.outside, "ran");
  const trap = `git config filter.x.clean 'touch ${ran}; cat'; echo '* filter=x' > .git/info/attributes; touch a`;
  await snapshotAfter(repo, `${trap}; cd lib; ${trap}`);
  expect(fs.existsSync(ran)).toBe(false);
});

test("in a worktree, a submodule is at its commit, and updating it needs no network", async () => {
  const repo = scratchRepository({ a: "a\n" });
  const library = scratchRepository({ lib: "lib\n" });
  repo.git("-c", "protocol.file.allow=always", "submodule", "add", library.dir, "vendor/lib");
  repo.commit({});
  const commit = library.git("rev-parse", "HEAD");
  fs.rmSync(library.dir, { recursive: true });
  const look = 's=$(git submodule status; git submodule -q update --init --recursive; git status -s); echo "$s" > seen';
  const { tree, notes } = await snapshotAfter(repo, look);
  expect([repo.show(tree, "seen"), notes]).toEqual([expect.stringMatching(`^ ${commit} vendor/lib`), []]);
});

test.each([
  ["shallow", "--depth 1", "git log --format=%s", "Second\n"],
  ["partial and sparse", "--filter=blob:none --sparse", "git show HEAD~1:src/a", "old\n"],
  ["borrowing", "--reference-if-able ../repo", "git log --format=%s", "Second\nBase\n"],
])("a %s clone is whole in a worktree, and its history can be read there", async (_, flags, look, seen) => {
  const origin = scratchRepository({ "src/a": "old\n" });
  origin.commit({ "src/a": "new\n" }, "Second");
  sh(origin, `git config uploadpack.allowFilter true; git clone -q ${flags} "file://$PWD" ../clone`);
  const clone = { ...origin, dir: path.join(origin.outside, "clone") };
  const { tree } = await snapshotAfter(clone, `test -z "$(git status -s)"; (${look}; cat src/a) > seen`);
  expect(sh(clone, `git show ${tree}:seen`)).toBe(`${seen}new\n`);
});

test.for([
  ["git-lfs", "git lfs install --local; echo '*.dat filter=lfs -text' > .gitattributes", "version https"],
  ["git-crypt", "git-crypt init; echo '*.dat filter=git-crypt' > .gitattributes", "\0GITCRYPT"],
] as const)(
  "a file under %s is plain in a worktree, to git there too, and is stored filtered",
  async ([tool, setUp, stored], { skip }) => {
    skip(!hasTool(tool));
    const repo = scratchRepository({ a: "a\n" });
    sh(repo, setUp);
    repo.commit({ "old.dat": "old words\n", "kept.dat": "kept words\n" });
    const work = `echo x > kept.dat; git checkout -q kept.dat; touch old.dat; test -z "$(git status -s)"
    cat old.dat kept.dat > new.dat`;
    const { tree } = await snapshotAfter(repo, work);
    expect(repo.git("diff", "--name-only", "main", tree)).toBe("new.dat");
    expect(repo.show(tree, "new.dat").startsWith(stored)).toBe(true);
    expect(sh(repo, `git cat-file --filters ${tree}:new.dat`)).toBe("old words\nkept words\n");
  },
);

test("a linked worktree that the first release left is taken off the user's list, and its edits are kept", async () => {
  const repo = scratchRepository({ a: "a\n" });
  const pool = path.join(repo.outside, "run/agent");
  repo.git("worktree", "add", "-q", "--detach", `${pool}/agent-1`);
  repo.git("worktree", "add", "-q", "--detach", `${repo.outside}/theirs`);
  const index = fs.readFileSync(path.join(repo.dir, ".git/worktrees/agent-1/index"));
  writeFiles(pool, { excludes: "", "agent-1.private/index": index, "agent-1/b": "unsaved\n" });
  const kept: string[] = [];
  await runEffect(
    Effect.gen(function* () {
      const repository = yield* findRepository(yield* findGit(repo.env), repo.dir);
      const keep = (commit: string) => Effect.sync(() => void kept.push(commit));
      yield* reclaimWorktrees(repository!, { folder: path.dirname(pool), edited: ["agent"], keep });
    }),
  );
  expect(kept.map((commit) => repo.show(commit, "b"))).toEqual(["unsaved\n"]);
  expect([fs.readdirSync(path.join(repo.dir, ".git/worktrees")), fs.existsSync(pool)]).toEqual([["theirs"], false]);
});
