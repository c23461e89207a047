// Proves that the next release versions, packs, installs and works. Nothing is published, or written to the checkout.
import { buildAndPack } from "./build-and-pack.js";
import { checkCliFromGit, checkCliFromTarball } from "./checks/cli.js";
import { checkContents } from "./checks/contents.js";
import { checkDeclaredImports } from "./checks/declared-imports.js";
import { checkLibraries } from "./checks/libraries.js";
import { checkWithAttw, checkWithPublint } from "./checks/linters.js";
import { checkLockfile } from "./checks/lockfile.js";
import { checkPureLibraries } from "./checks/pure-libraries.js";
import { checkVersions } from "./checks/versions.js";
import { copyWorkspace } from "./copy-workspace.js";
import type { Check } from "./release.js";
import { reported } from "./reported.js";
import { versionWorkspace } from "./version-workspace.js";
import { withScratch } from "./with-scratch.js";

const CHECKS: Readonly<Record<string, Check>> = {
  versions: checkVersions,
  lockfile: checkLockfile,
  contents: checkContents,
  publint: checkWithPublint,
  attw: checkWithAttw,
  "declared-imports": checkDeclaredImports,
  "pure-libraries": checkPureLibraries,
  libraries: checkLibraries,
  "cli-from-tarball": checkCliFromTarball,
  "cli-from-git": checkCliFromGit,
};

const wanted = process.argv.slice(2);
const unknown = wanted.filter((name) => !Object.hasOwn(CHECKS, name));
if (unknown.length > 0) {
  console.error(`There is no check "${unknown.join('" or "')}". Choose from: ${Object.keys(CHECKS).join(", ")}.`);
  process.exit(2);
}

await withScratch(async (scratch, run, signal) => {
  const workspace = await reported("install", () => copyWorkspace(scratch, run));
  if (workspace === undefined) return;
  const version = await reported("version", () => versionWorkspace(workspace, run));
  if (version === undefined) return;
  const tarballs = await reported("build and pack", () => buildAndPack(workspace, scratch, run));
  if (tarballs === undefined) return;
  console.log(`  ${version}: ${tarballs.map(({ manifest }) => manifest.name).join(" ")}`);

  const release = { scratch, workspace, version, tarballs, run };
  for (const [name, check] of Object.entries(CHECKS)) {
    if (signal.aborted) process.exitCode = 1;
    else if (wanted.length === 0 || wanted.includes(name)) await reported(name, async () => check(release));
  }
});
