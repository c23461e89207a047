import { mkdtempSync, writeFileSync } from "node:fs";
import path from "node:path";
import type { Release } from "./release.js";

/** Installs tarballs or URLs into an empty project, and gives its folder. */
export async function installInEmptyProject({ scratch, run }: Release, sources: readonly string[]): Promise<string> {
  const project = mkdtempSync(path.join(scratch, "project-"));
  writeFileSync(path.join(project, "package.json"), JSON.stringify({ name: "user", private: true, type: "module" }));
  await run(project, "npm", "install", ...sources);
  return project;
}
