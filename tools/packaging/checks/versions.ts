import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import { type Check, failOn, isSibling, type Manifest, type Release, type Tarball } from "../release.js";
import { pendingChangesets } from "../version-workspace.js";
import { readLockfile } from "./lockfile.js";

const LISTS = ["dependencies", "devDependencies", "optionalDependencies", "peerDependencies"] as const;

/** Every package has the version that the changesets ask for, as do its siblings' ranges, its changelog and the lockfile. */
export const checkVersions: Check = (release) =>
  failOn([
    ...pendingChangesets(release.workspace).map((file) => `The changeset ${path.basename(file)} was not taken.`),
    ...release.tarballs.flatMap((tarball) => [
      ...versionProblems(tarball, release),
      ...rangeProblems(tarball.manifest, release),
      ...lockProblems(tarball, release),
    ]),
  ]);

function versionProblems({ manifest, location }: Tarball, { workspace, version }: Release): string[] {
  if (manifest.version !== version) {
    return [`${manifest.name} is ${manifest.version}, and the changesets ask for ${version}.`];
  }
  const changelog = path.join(workspace, location, "CHANGELOG.md");
  const isLogged = existsSync(changelog) && readFileSync(changelog, "utf8").includes(`\n## ${version}\n`);
  return isLogged ? [] : [`The changelog of ${manifest.name} has no ${version}.`];
}

function rangeProblems(manifest: Manifest, { version }: Release): string[] {
  return LISTS.flatMap((list) =>
    Object.entries(manifest[list] ?? {})
      .filter(([name, range]) => isSibling(name) && range !== version)
      .map(([name, range]) => `${manifest.name} has ${name} at "${range}" in its ${list}, and not at ${version}.`),
  );
}

function lockProblems({ manifest, location }: Tarball, { workspace }: Release): string[] {
  const locked = readLockfile(workspace).packages[location];
  return (["version", ...LISTS] as const)
    .filter((field) => !isDeepStrictEqual(locked?.[field] ?? {}, manifest[field] ?? {}))
    .map((field) => `package-lock.json and ${manifest.name} differ in "${field}".`);
}
