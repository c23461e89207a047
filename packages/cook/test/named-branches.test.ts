import { findGit, findRepository } from "@brunchkit/git-workspace";
import type { RunStarted } from "@brunchkit/run-state/internal";
import { expect, test } from "vitest";
import { runEffect } from "../../../tools/testing/run-effect.js";
import { scratchRepository } from "../../../tools/testing/scratch-repository.js";
import { deliverRun } from "../src/run/branches.js";

test.each([
  ["is free", [], undefined, "fix"],
  ["has since been given to a branch at the base", ["fix"], undefined, "cook/run"],
  ["has since become a folder of branches", ["fix/other"], undefined, "cook/run"],
  ["is that of the branch being revised", ["fix"], "fix", "fix"],
  ["was taken before the revision, which is of another branch", ["fix", "cook/run-2"], "cook/run-2", "cook/run-2"],
])("a run whose name %s moves no branch but its own", async (_, made, revising, expected) => {
  const repo = scratchRepository({ a: "" });
  const base = repo.git("rev-parse", "HEAD");
  for (const name of made) repo.git("branch", name);
  const tip = repo.commit({ b: "" });
  const repository = (await runEffect(findRepository(await runEffect(findGit(repo.env)), repo.dir)))!;
  const started = { runId: "run", base, policy: { branch: "fix" } } as RunStarted;
  const deliver = () => runEffect(deliverRun(repository, started, { tip, completed: true, revising }));
  const { branch, commit, warnings } = await deliver();

  expect([branch, repo.git("rev-parse", expected), repo.files(expected)]).toEqual([expected, commit, ["a", "b"]]);
  expect(warnings.some((text) => text.includes("fix was taken"))).toBe(expected === "cook/run");
  for (const name of made.filter((each) => each !== expected)) expect(repo.git("rev-parse", name)).toBe(base);
  expect(await deliver()).toMatchObject({ branch, commit });
});
