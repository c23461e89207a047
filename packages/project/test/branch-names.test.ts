import { findGit, findRepository } from "@brunchkit/git-workspace";
import * as Effect from "effect/Effect";
import { expect, test } from "vitest";
import { runEffect } from "../../../tools/testing/run-effect.js";
import { scratchRepository } from "../../../tools/testing/scratch-repository.js";
import { findBase, requireNewBranch } from "../src/branch-names.js";

async function repositoryWithBranches() {
  const repo = scratchRepository({ a: "" });
  const first = repo.git("rev-parse", "HEAD");
  for (const ref of ["heads/team/one", "remotes/origin/release", "tags/main", "tags/v1"])
    repo.git("update-ref", `refs/${ref}`, first);
  const second = repo.commit({});
  return {
    first,
    second,
    repository: (await runEffect(findRepository(await runEffect(findGit(repo.env)), repo.dir)))!,
  };
}

test("a run's branch needs a name that is valid, new and not Brunch's own", async () => {
  const { repository } = await repositoryWithBranches();
  const expected = {
    "fix/für-dich": "ok",
    "cook/dinner": "ok",
    main: "branch-taken",
    v1: "branch-taken",
    "origin/release": "branch-taken",
    team: "branch-in-the-way",
    "main/fix": "branch-in-the-way",
    "cook/20270101-000000-abcd-2": "bad-branch",
    cook: "bad-branch",
    "a b": "bad-branch",
    "a:main": "bad-branch",
    "-f": "bad-branch",
    HEAD: "bad-branch",
  };
  const found: Record<string, string> = {};
  for (const name of Object.keys(expected))
    found[name] = await runEffect(
      Effect.match(requireNewBranch(repository, name), {
        onSuccess: () => "ok",
        onFailure: (error) => (error._tag === "CookError" ? error.findings[0]!.code : error.message),
      }),
    );
  expect(found).toEqual(expected);
});

test("a base is a branch, local or a remote's, and never a tag of that name", async () => {
  const { repository, first, second } = await repositoryWithBranches();
  const commitOf = async (base?: string) => (await runEffect(findBase(repository, base))).commit;

  expect(await Promise.all([undefined, "main", "release", "origin/release"].map(commitOf))).toEqual([
    second,
    second,
    first,
    first,
  ]);
  await expect(commitOf("main~1")).rejects.toThrow("There is no branch");
});
