import { existsSync, utimesSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { writeFiles } from "../../../tools/testing/scratch-folder.js";
import { branchOf, planOf, project, sliceOf } from "./project.js";

// These states last for a millisecond, so random kills seldom meet them. Each is laid out as git would leave it.

/** A run that was stopped once its first slice had landed, and so has a partial branch. */
async function stoppedRun() {
  const app = project();
  const stop = new AbortController();
  const { runId } = await app.cook(
    planOf([sliceOf("a"), sliceOf("b", { depends_on: ["a"] })]),
    {},
    {
      confine: "off",
      signal: stop.signal,
      onProgress: (_, summary) => (summary().slices[0]!.status === "done" ? stop.abort() : undefined),
    },
  );
  return { app, runId, gitDir: path.join(app.dir, ".git") };
}

test("the locks of a killed git go, but not another's", async () => {
  const { app, runId, gitDir } = await stoppedRun();
  writeFiles(app.env.BRUNCH_HOME!, { [`worktrees/${runId}/agent/agent-1.private/index`]: "" });
  const locks = [
    `refs/brunch/${runId}/@tip.lock`,
    `refs/heads/cook/${runId}.lock`,
    `refs/heads/cook-partial/${runId}.lock`,
    "packed-refs.lock",
    "worktrees/theirs/locked",
  ];
  writeFiles(gitDir, Object.fromEntries(locks.map((name) => [name, ""])));
  for (const name of locks) utimesSync(path.join(gitDir, name), 1000, 1000);

  branchOf(await app.resume());
  expect(locks.filter((name) => existsSync(path.join(gitDir, name)))).toEqual(["worktrees/theirs/locked"]);
  expect(app.git("branch", "--list", "cook-partial/*")).toBe("");
});

test("a lock on the packed refs that may be the user's is left, and named", async () => {
  const { app, gitDir } = await stoppedRun();
  writeFiles(gitDir, { "packed-refs.lock": "" });

  await expect(app.resume()).rejects.toThrow("packed-refs.lock");
  writeFiles(gitDir, { "packed-refs.lock": null });
  branchOf(await app.resume());
});
