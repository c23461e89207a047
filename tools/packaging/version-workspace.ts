import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { commitAll } from "./copy-workspace.js";
import { CLI, readManifest } from "./release.js";
import type { Run } from "./run.js";

/** Versions a scratch copy as a release does. Gives the version that its changesets ask for. */
export async function versionWorkspace(workspace: string, run: Run): Promise<string> {
  // Just after a release there is no changeset, and so nothing would be tried.
  if (pendingChangesets(workspace).length === 0) {
    writeFileSync(path.join(workspace, ".changeset/trial.md"), `---\n"${CLI}": patch\n---\n\nA trial.\n`);
  }
  const asked = askedVersion(workspace);
  await run(workspace, "npm", "run", "version-packages");
  await commitAll(workspace, "Version the packages", run);
  return asked;
}

/** The files of the changesets that no release has taken yet. */
export function pendingChangesets(workspace: string): string[] {
  const folder = path.join(workspace, ".changeset");
  return readdirSync(folder)
    .filter((name) => name.endsWith(".md") && name !== "README.md")
    .map((name) => path.join(folder, name));
}

/** Worked out apart from changesets, which can make a release major for the sake of a peer dependency. */
function askedVersion(workspace: string): string {
  const headers = pendingChangesets(workspace).map((file) => readFileSync(file, "utf8").split("---")[1] ?? "");
  const asks = (bump: string): boolean => headers.some((header) => new RegExp(`:\\s*["']?${bump}\\b`).test(header));
  const { version } = readManifest(path.join(workspace, "apps/brunch-cli"));
  const [major, minor, patch] = version.split(".").map(Number) as [number, number, number];
  if (asks("major")) return `${major + 1}.0.0`;
  return asks("minor") ? `${major}.${minor + 1}.0` : `${major}.${minor}.${patch + 1}`;
}
