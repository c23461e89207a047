import { writeFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { installInEmptyProject } from "../empty-project.js";
import { type Check, CHECKOUT, type Release, tarballOf } from "../release.js";

interface DemoRun {
  readonly status: string;
  readonly repo: string;
  readonly branch: string | null;
}

/** The CLI's tarball installs alone, its demo delivers a branch, it stores a spec, and it serves its page. */
export const checkCliFromTarball: Check = (release) => checkCli(release, tarballOf(release, "@brunchkit/cli").file);

/** So does a git URL of the repository. It installs HEAD, without what is uncommitted. */
export const checkCliFromGit: Check = (release) => checkCli(release, `git+${pathToFileURL(CHECKOUT).href}`);

async function checkCli(release: Release, source: string): Promise<void> {
  const project = await installInEmptyProject(release, [source]);
  await checkDemo(release, project);
  await checkStore(release, project);
  await release.run(project, process.execPath, path.join(CHECKOUT, "tools/packaging/consumer/fetch-page.mjs"));
}

async function checkDemo(release: Release, project: string): Promise<void> {
  const printed = await release.run(project, "npx", "--no", "brunch", "demo", "--json");
  const { status, repo, branch } = JSON.parse(printed) as DemoRun;
  if (status !== "completed") throw new Error(`The demo's status is "${status}", not "completed".`);
  await release.run(project, "git", "-C", repo, "show-ref", "--verify", `refs/heads/${branch}`);
}

/** The store's native library is the one part of the CLI that is not in its bundle. Each call is a process of its own. */
async function checkStore(release: Release, project: string): Promise<void> {
  const call = (capability: string, input: object): Promise<string> => {
    writeFileSync(path.join(project, "request.jsonl"), JSON.stringify({ id: 1, capability, input }));
    return release.run(project, "sh", "-c", "npx --no brunch agent < request.jsonl");
  };
  writeFileSync(path.join(project, "PRD.md"), "# Packed\n\n## Requirements\n\n- It is stored.\n");
  const replies = [await call("spec.import", { path: "PRD.md" }), await call("spec.list", {})] as const;
  const { output } = JSON.parse(replies[1]) as { output?: { specs: readonly { title: string }[] } };
  if (output?.specs[0]?.title !== "Packed") throw new Error(`The spec was not stored and listed:\n${replies.join("")}`);
}
