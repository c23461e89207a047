import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import path from "node:path";
import { findGit, findRepository } from "@brunchkit/git-workspace";
import * as Effect from "effect/Effect";
import { expect, test } from "vitest";
import { runEffect } from "../../../tools/testing/run-effect.js";
import { writeFiles } from "../../../tools/testing/scratch-folder.js";
import { type ScratchRepository, scratchRepository } from "../../../tools/testing/scratch-repository.js";
import { hasTool } from "../../../tools/testing/tool-availability.js";
import { checkOutInto } from "../src/check-out.js";
import { promote } from "../src/index.js";

function twoChanges(settings: Record<string, string> = {}, init: string[] = []) {
  const repo = scratchRepository({ base: "" }, { init });
  repo.git("checkout", "-qb", "work");
  repo.commit({ a: "a" }, "Add a\n\nBecause é.");
  repo.commit({ b: "b" }, "Add b");
  repo.git("checkout", "-q", "main");
  for (const setting of Object.entries(settings)) repo.git("config", ...setting);
  return repo;
}
const deliver = (repo: ScratchRepository, dir = repo.dir) =>
  promote({ dir, env: repo.env, base: "main", tip: "work", branch: "cook/1" });
const USER = { "user.name": "A User", "user.email": "user@example.com" };

test.each(["sha1", "sha256"])("commits in a %s repository are delivered under the user's name", async (format) => {
  const repo = twoChanges(USER, [`--object-format=${format}`]);
  const before = repo.state();
  expect((await deliver(repo)).warnings).toEqual([]);
  expect(repo.git("log", "--format=%an|%s|%b", "main..cook/1")).toBe("A User|Add b|\nA User|Add a|Because é.");
  expect([repo.git("diff", "work", "cook/1"), repo.git("fsck", "--no-dangling"), repo.state()]).toEqual([
    "",
    "",
    before,
  ]);
});

test("delivery from a linked worktree puts its objects in the shared repository", async () => {
  const repo = twoChanges(USER);
  repo.git("worktree", "add", "-q", "--detach", "../linked");
  await deliver(repo, path.join(repo.outside, "linked"));
  expect(repo.files("cook/1")).toEqual(["a", "b", "base"]);
});

test("no identity and a failing signer each give a warning, and the branch is still made", async () => {
  const repo = twoChanges({ "commit.gpgSign": "true", "gpg.program": "false" });
  expect((await deliver(repo)).warnings).toEqual([
    expect.stringMatching(/user\.name/),
    expect.stringMatching(/unsigned/),
  ]);
  expect(repo.files("cook/1")).toContain("b");
});

test.skipIf(!hasTool("ssh-keygen"))("commits are signed for a user who signs", async () => {
  const repo = twoChanges({ ...USER, "commit.gpgSign": "true", "gpg.format": "ssh" });
  const key = path.join(repo.outside, "key");
  execFileSync("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-f", key]);
  repo.git("config", "user.signingKey", key);
  expect((await deliver(repo)).warnings).toEqual([]);
  expect(repo.git("cat-file", "commit", "cook/1~")).toMatch(/^gpgsig /m);
});

test("a branch that exists is never moved", async () => {
  const repo = twoChanges();
  repo.git("branch", "cook/1");
  await expect(deliver(repo)).rejects.toThrow(/exists/);
  expect(repo.files("cook/1")).toEqual(["base"]);
});

test("a checkout into a folder keeps other files, and refuses to replace one that is not committed", async () => {
  const repo = twoChanges();
  const into = (folder: string) =>
    runEffect(
      Effect.gen(function* () {
        return yield* checkOutInto((yield* findRepository(yield* findGit(repo.env), repo.dir))!, "work", folder);
      }),
    );
  const beside = path.join(repo.outside, "beside");
  const clash = path.join(repo.outside, "clash");
  writeFiles(beside, { mine: "mine" });
  writeFiles(clash, { a: "mine", ".gitignore": "a\n" });
  expect(await into(beside)).toBeUndefined();
  expect(fs.readdirSync(beside).sort()).toEqual([".git", "a", "b", "base", "mine"]);
  expect(await into(clash)).toMatch(/overwritten/);
  expect([fs.readFileSync(path.join(clash, "a"), "utf8"), repo.git("-C", clash, "show", "work:a")]).toEqual([
    "mine",
    "a",
  ]);
});

test.each([
  ["before git had written HEAD", []],
  ["before the fetch", ["init", "-q", "--initial-branch", "unborn"]],
])("a checkout into a new folder that was killed %s is finished by the next", async (_, init) => {
  const repo = twoChanges(USER);
  const folder = path.join(repo.outside, "out");
  fs.mkdirSync(path.join(folder, ".git"), { recursive: true });
  if (init.length > 0) repo.git("-C", folder, ...init);
  const source = await runEffect(Effect.flatMap(findGit(repo.env), (git) => findRepository(git, repo.dir)));

  expect(await runEffect(checkOutInto(source!, "work", folder))).toBeUndefined();
  expect(repo.git("-C", folder, "branch")).toBe("  main\n* work");
});
