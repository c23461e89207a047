import { mkdirSync, readdirSync, symlinkSync } from "node:fs";
import path from "node:path";
import { findGit, findRepository } from "@brunchkit/git-workspace";
import { findProgram } from "@brunchkit/sandbox/internal";
import { expect, test } from "vitest";
import { runEffect } from "../../../tools/testing/run-effect.js";
import { writeFiles } from "../../../tools/testing/scratch-folder.js";
import { type ScratchRepository, scratchRepository } from "../../../tools/testing/scratch-repository.js";
import { hasTool } from "../../../tools/testing/tool-availability.js";
import { readIssue } from "../src/index.js";
import { commitsBeyond, findPrePushHook, push } from "../src/internal.js";
import { parseIssueReference } from "../src/issue-reference.js";
import { headOf } from "../src/open-forge.js";
import { parseAddress } from "../src/remotes/address.js";
import { chooseRemotes } from "../src/remotes/choose-remotes.js";
import { branchMeantBy } from "../src/remotes/remote-branches.js";

const open = async ({ env, dir }: ScratchRepository) =>
  (await runEffect(findRepository(await runEffect(findGit(env)), dir)))!;

test.each([
  ["https://github.com/acme/app.git", "github.com acme/app"],
  ["https://me:token@github.com/acme/app/", "github.com acme/app"],
  ["git@github.com:acme/app.js.git", "github.com acme/app.js"],
  ["ssh://git@gitlab.example:2222/group/team/app", "gitlab.example group/team/app"],
  ["/srv/git/app.git", undefined],
  ["../acme/app", undefined],
  ["file://host/acme/app", undefined],
  ["-oProxyCommand=x:acme/app", undefined],
])("the address in %s", (url, expected) => {
  const address = parseAddress(url);
  expect(address && `${address.host} ${address.path}`).toBe(expected);
});

test.each([
  ["12", { number: 12 }],
  [" #12\n", { number: 12 }],
  ["acme/app#12", { number: 12, path: "acme/app" }],
  ["https://GitHub.com/acme/app/issues/12#top", { number: 12, host: "github.com", path: "acme/app" }],
  ["https://gitlab.com/a/b/c/-/issues/12", { number: 12, host: "gitlab.com", path: "a/b/c" }],
  ["Fix #12", undefined],
  ["0", undefined],
  ["acme/..#12", undefined],
])("the issue that %j names", (words, expected) => expect(parseIssueReference(words)).toEqual(expected));

test.each([
  ["main", "main"],
  ["origin/main", "main"],
  ["my-release", "release/1"],
  ["team/main", undefined],
  ["wip", undefined],
])("the remote's branch that %s stands for", (name, expected) => {
  const heads = new Map(["main", "release/1"].map((branch) => [branch, ""]));
  const config = new Map([
    ["remote.origin.url", ""],
    ["branch.my-release.merge", "refs/heads/release/1"],
  ]);
  expect(branchMeantBy(name, { heads }, config)).toBe(expected);
});

const at = (owner: string, host = "forge.invalid") => `https://${host}/${owner}/app`;

test.each([
  ["one remote", { "remote.hub.url": at("acme") }, "hub hub undefined"],
  ["a fork", { "remote.origin.url": at("me"), "remote.upstream.url": at("acme") }, "origin upstream me/app"],
  [
    "a fork whose main tracks the original",
    { "remote.origin.url": at("me"), "remote.upstream.url": at("acme"), "branch.main.remote": "upstream" },
    "origin upstream me/app",
  ],
  [
    "a fork as the default for pushes",
    { "remote.origin.url": at("acme"), "remote.mine.url": at("me"), "remote.pushDefault": "mine" },
    "mine origin me/app",
  ],
  [
    "a fork as the address for pushes",
    { "remote.origin.url": at("acme"), "remote.origin.pushurl": at("me") },
    "origin origin me/app",
  ],
  [
    "gh's own default",
    { "remote.origin.url": at("me"), "remote.upstream.url": at("acme"), "remote.origin.gh-resolved": "base" },
    "origin origin undefined",
  ],
  [
    "an upstream on another forge",
    { "remote.origin.url": at("me"), "remote.upstream.url": at("acme", "other.invalid") },
    "origin origin undefined",
  ],
  [
    "two remotes and no choice",
    { "remote.a.url": at("a"), "remote.b.url": at("b") },
    "Nothing says which remote to push to.",
  ],
])("where a branch and its pull request go, with %s", async (_, settings, expected) => {
  const repo = scratchRepository({});
  for (const [key, value] of Object.entries(settings)) repo.git("config", key, value);
  const chosen = await runEffect(chooseRemotes(await open(repo), { base: "main" })).then(
    (remotes) => `${remotes.push.name} ${remotes.upstream.name} ${headOf(remotes, "fix").fork?.path}`,
    ({ message }) => message,
  );
  expect(chosen).toBe(expected);
});

test("an issue on a host that is no remote's is not asked for, and a missing gh is named", async () => {
  const { dir, env, outside } = scratchRepository({});
  const bin = path.join(outside, "bin");
  mkdirSync(bin);
  symlinkSync(findProgram("git", { cwd: dir, env })!, path.join(bin, "git"));
  const read = (reference: string) => readIssue({ dir, env: { ...env, PATH: bin }, reference });

  await expect(read("https://other.invalid/a/b/issues/1")).rejects.toMatchObject({ code: "unknown-forge" });
  await expect(read("1")).rejects.toMatchObject({ code: "forge-missing", kind: "environment" });
});

test("a commit is unpublished unless a remote's branch holds it, now or when last fetched", async () => {
  const repo = scratchRepository({ a: "" });
  repo.git("update-ref", "refs/remotes/origin/main", "HEAD");
  const pushed = repo.commit({}, "Pushed");
  const mine = repo.commit({}, "Mine");
  repo.git("update-ref", "refs/remotes/private/main", mine);
  const beyond = async (commits: string[]) =>
    (await runEffect(commitsBeyond(await open(repo), [mine], { commits, remotes: ["origin"] }))).map(({ id }) => id);

  expect(await beyond(["1".repeat(40)])).toEqual([mine, pushed]);
  expect(await beyond([pushed])).toEqual([mine]);
});

test.each([
  ["none", undefined, {}, undefined],
  ["git's own", undefined, { ".git/hooks/pre-push": "npm test" }, ".git/hooks/pre-push"],
  ["Git LFS's", undefined, { ".git/hooks/pre-push": '#!/bin/sh\ngit lfs pre-push "$@"\n' }, undefined],
  ["one elsewhere", "hooks", { "hooks/pre-push": "npm test" }, "hooks/pre-push"],
  ["Husky's stub", ".husky/_", { ".husky/_/pre-push": ". h" }, undefined],
  ["Husky's", ".husky/_", { ".husky/_/pre-push": ". h", ".husky/pre-push": "npm test" }, ".husky/pre-push"],
])("the pre-push hook to warn of: %s", async (_, hooksPath, files, expected) => {
  const repo = scratchRepository({});
  writeFiles(repo.dir, files);
  if (hooksPath) repo.git("config", "core.hooksPath", hooksPath);
  expect(await runEffect(findPrePushHook(await open(repo)))).toBe(expected && path.join(repo.dir, expected));
});

test.skipIf(!hasTool("git-lfs"))("a push uploads LFS files with no hook, and is never forced", async () => {
  const repo = scratchRepository({ a: "" });
  const first = repo.git("rev-parse", "HEAD");
  const remote = path.join(repo.outside, "remote.git");
  repo.git("init", "--quiet", "--bare", remote);
  repo.git("remote", "add", "origin", `file://${remote}`);
  repo.git("config", "remote.origin.push", "+refs/heads/*:refs/heads/*");
  repo.git("lfs", "install", "--local", "--skip-repo");
  const commit = repo.commit({ ".gitattributes": "*.bin filter=lfs\n", "big.bin": "big" });
  const repository = await open(repo);
  const before = repo.state();
  await runEffect(push(repository, { remote: "origin", branch: "fix", commit }));

  expect(readdirSync(path.join(remote, "lfs/objects"))).toHaveLength(1);
  await expect(runEffect(push(repository, { remote: "origin", branch: "fix", commit: first }))).rejects.toThrow(
    "rejected",
  );
  expect([repo.git("--git-dir", remote, "rev-parse", "fix"), repo.state()]).toEqual([commit, before]);
});
