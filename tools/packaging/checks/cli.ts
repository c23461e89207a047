import { existsSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { commitAll } from "../copy-workspace.js";
import { installInEmptyProject } from "../empty-project.js";
import {
  type Check,
  CHECKOUT,
  CLI,
  failOn,
  isTemporalSdk,
  readManifest,
  type Release,
  tarballOf,
  TEMPORAL,
} from "../release.js";

interface DemoRun {
  readonly status: string;
  readonly repo: string;
  readonly branch: string | null;
}

/** The CLI's tarball installs alone, its demo delivers a branch, it stores a spec, and it serves its page. */
export const checkCliFromTarball: Check = (release) => {
  const { file, unpacked } = tarballOf(release, CLI);
  const bundled = readFileSync(path.join(unpacked, "dist/THIRD-PARTY-LICENSES.txt"), "utf8").split("\n");
  failOn(bundled.filter(isTemporalSdk).map((line) => `The CLI's bundle holds ${line}.`));
  if (!bundled.some((line) => line.startsWith("@vscode/tree-sitter-wasm ")))
    throw new Error("The CLI carries tree-sitter's grammars, but not their licence.");
  return checkCli(release, file);
};

/** So does a git URL of the repository. npm would install every workspace to build it, so the SDK is taken out first. */
export const checkCliFromGit: Check = async (release) => {
  const { scratch, workspace, run } = release;
  const clone = path.join(scratch, "clone");
  await run(scratch, "git", "clone", "--quiet", workspace, clone);
  const folder = path.join(clone, tarballOf(release, TEMPORAL).location);
  const manifest = readManifest(folder);
  const kept = Object.entries(manifest.dependencies ?? {}).filter(([name]) => !isTemporalSdk(name));
  writeFileSync(
    path.join(folder, "package.json"),
    JSON.stringify({ ...manifest, dependencies: Object.fromEntries(kept) }),
  );
  await commitAll(clone, "Leave out the Temporal SDK", run);
  await checkCli(release, `git+${pathToFileURL(clone).href}`);
};

async function checkCli(release: Release, source: string): Promise<void> {
  const project = await installInEmptyProject(release, [source]);
  const version = (await release.run(project, "npx", "--no", "--", "brunch", "--version")).trim();
  failOn([
    ...(version === release.version ? [] : [`\`brunch --version\` says ${version}, not ${release.version}.`]),
    ...[TEMPORAL, "@temporalio"]
      .filter((name) => existsSync(path.join(project, "node_modules", name)))
      .map((name) => `Installing the CLI brings in ${name}, which is optional.`),
  ]);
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

/** The store's native library is not in the CLI's bundle. Each call is a process of its own. */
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
