import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import type { Manifest, Tarball } from "./release.js";
import type { Run } from "./run.js";

/** Builds a fresh copy of the working tree from its lockfile, and packs each workspace that is not private. */
export async function buildAndPack(checkout: string, scratch: string, run: Run): Promise<Tarball[]> {
  const copy = path.join(scratch, "workspace");
  const listed = await run(checkout, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard");
  for (const file of listed.split("\0").filter((name) => name !== "" && existsSync(path.join(checkout, name)))) {
    cpSync(path.join(checkout, file), path.join(copy, file), { recursive: true, verbatimSymlinks: true });
  }
  await run(copy, "npm", "ci", "--include=dev", "--ignore-scripts");
  await run(copy, "npm", "run", "build");

  const workspaces = JSON.parse(await run(copy, "npm", "query", ".workspace")) as Manifest[];
  const tarballs: Tarball[] = [];
  for (const { name } of workspaces.filter((manifest) => !manifest.private)) {
    tarballs.push(await pack(copy, name, path.join(scratch, "tarballs", name), run));
  }
  if (tarballs.length === 0) throw new Error("The workspace has no package to publish.");
  return tarballs;
}

async function pack(workspace: string, name: string, folder: string, run: Run): Promise<Tarball> {
  mkdirSync(folder, { recursive: true });
  await run(workspace, "npm", "pack", "--workspace", name, "--pack-destination", folder);
  const file = path.join(folder, ...readdirSync(folder));
  await run(folder, "tar", "-xzf", file);
  const unpacked = path.join(folder, "package");
  const manifest = JSON.parse(readFileSync(path.join(unpacked, "package.json"), "utf8")) as Manifest;
  return { file, unpacked, manifest };
}
