import { cpSync, existsSync } from "node:fs";
import path from "node:path";
import { CHECKOUT } from "./release.js";
import type { Run } from "./run.js";

/** Makes a repository of the working tree, less what git ignores, and installs it from its lockfile. Gives its folder. */
export async function copyWorkspace(scratch: string, run: Run): Promise<string> {
  const copy = path.join(scratch, "workspace");
  const listed = await run(CHECKOUT, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard");
  for (const file of listed.split("\0").filter((name) => name !== "" && existsSync(path.join(CHECKOUT, name)))) {
    cpSync(path.join(CHECKOUT, file), path.join(copy, file), { recursive: true, verbatimSymlinks: true });
  }
  await run(copy, "git", "init", "--quiet", "--initial-branch", "main");
  await commitAll(copy, "Copy the working tree", run);
  await run(copy, "npm", "ci", "--include=dev", "--ignore-scripts");
  return copy;
}

const SETTINGS = ["user.name=Pack", "user.email=pack@example.com", "core.hooksPath=/dev/null", "commit.gpgSign=false"];

/** Commits all that is in a scratch repository, whatever the user's own git settings are. */
export async function commitAll(repository: string, message: string, run: Run): Promise<void> {
  await run(repository, "git", "add", "--all");
  await run(repository, "git", ...SETTINGS.flatMap((each) => ["-c", each]), "commit", "--quiet", "--message", message);
}
