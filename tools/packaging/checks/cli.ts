import { pathToFileURL } from "node:url";
import { installInEmptyProject } from "../empty-project.js";
import { type Check, CHECKOUT, type Release, tarballOf } from "../release.js";

interface DemoRun {
  readonly status: string;
  readonly repo: string;
  readonly branch: string | null;
}

/** The CLI's tarball installs alone, and its demo delivers a branch. */
export const checkCliFromTarball: Check = (release) => checkDemo(release, tarballOf(release, "@brunchkit/cli").file);

/** So does a git URL of the repository. It installs HEAD, without what is uncommitted. */
export const checkCliFromGit: Check = (release) => checkDemo(release, `git+${pathToFileURL(CHECKOUT).href}`);

async function checkDemo(release: Release, source: string): Promise<void> {
  const project = await installInEmptyProject(release, [source]);
  const printed = await release.run(project, "npx", "--no", "brunch", "demo", "--json");
  const { status, repo, branch } = JSON.parse(printed) as DemoRun;
  if (status !== "completed") throw new Error(`The demo's status is "${status}", not "completed".`);
  await release.run(project, "git", "-C", repo, "show-ref", "--verify", `refs/heads/${branch}`);
}
