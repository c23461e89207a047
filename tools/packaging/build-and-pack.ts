import { mkdirSync, readdirSync } from "node:fs";
import path from "node:path";
import { type Manifest, readManifest, type Tarball } from "./release.js";
import type { Run } from "./run.js";

/** Builds an installed copy of the repository, and packs each workspace that is not private. */
export async function buildAndPack(workspace: string, scratch: string, run: Run): Promise<Tarball[]> {
  await run(workspace, "npm", "run", "build");
  const members = JSON.parse(await run(workspace, "npm", "query", ".workspace")) as (Manifest & { location: string })[];
  const tarballs: Tarball[] = [];
  for (const { name, location } of members.filter((manifest) => !manifest.private)) {
    const folder = path.join(scratch, "tarballs", name);
    mkdirSync(folder, { recursive: true });
    await run(workspace, "npm", "pack", "--workspace", name, "--pack-destination", folder);
    const file = path.join(folder, ...readdirSync(folder));
    await run(folder, "tar", "-xzf", file);
    const unpacked = path.join(folder, "package");
    tarballs.push({ file, unpacked, location, manifest: readManifest(unpacked) });
  }
  if (tarballs.length === 0) throw new Error("The workspace has no package to publish.");
  return tarballs;
}
