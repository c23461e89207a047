// `changeset version`, with exact peers. Changesets makes a release major whenever a package leaves the range of one that
// has it as a peer. Ours share a version and name it exactly, so those ranges are opened for it, and pinned again after.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { CHECKOUT, isSibling, type Manifest, readManifest } from "./release.js";

const members = JSON.parse(execFileSync("npm", ["query", ".workspace"], { cwd: CHECKOUT, encoding: "utf8" })) as {
  readonly path: string;
}[];

try {
  setPeers(() => "*");
  execFileSync("npx", ["--no", "changeset", "version"], { cwd: CHECKOUT, stdio: "inherit" });
} finally {
  setPeers(({ version }) => version);
}

function setPeers(rangeFor: (manifest: Manifest) => string): void {
  for (const { path: folder } of members) {
    const manifest = readManifest(folder);
    const siblings = Object.keys(manifest.peerDependencies ?? {}).filter(isSibling);
    if (siblings.length === 0) continue;
    const ranges = Object.fromEntries(siblings.map((name) => [name, rangeFor(manifest)]));
    const changed = { ...manifest, peerDependencies: { ...manifest.peerDependencies, ...ranges } };
    writeFileSync(path.join(folder, "package.json"), `${JSON.stringify(changed, null, 2)}\n`);
  }
}
