// Leaves the tarball of every package in a folder, at the version that the checkout has. Nothing is published.
import { copyFileSync, existsSync, mkdirSync, readdirSync, statSync } from "node:fs";
import path from "node:path";
import { buildAndPack } from "./build-and-pack.js";
import { copyWorkspace } from "./copy-workspace.js";
import { CHECKOUT } from "./release.js";
import { reported } from "./reported.js";
import { pendingChangesets } from "./version-workspace.js";
import { withScratch } from "./with-scratch.js";

const [given, ...more] = process.argv.slice(2);
if (!given || given.startsWith("-") || more.length > 0) refuse("Name one folder: npm run pack:release -- ../tarballs");
// `npm run` moves to the root, and says where it was typed.
const out = path.resolve(process.env["INIT_CWD"] ?? ".", given);
if (existsSync(out) && (!statSync(out).isDirectory() || readdirSync(out).length > 0)) {
  refuse(`${out} is not an empty folder. Name a new one, so that two releases are not mixed.`);
}
mkdirSync(out, { recursive: true });
if (pendingChangesets(CHECKOUT).length > 0) {
  console.log("! Changesets are waiting. For a release, first run `npm run version-packages`.");
}

await withScratch(async (scratch, run) => {
  const workspace = await reported("install", () => copyWorkspace(scratch, run));
  const tarballs = workspace && (await reported("build and pack", () => buildAndPack(workspace, scratch, run)));
  for (const { file } of tarballs || []) {
    const kept = path.join(out, path.basename(file));
    copyFileSync(file, kept);
    console.log(kept);
  }
});

function refuse(message: string): never {
  console.error(message);
  process.exit(2);
}
