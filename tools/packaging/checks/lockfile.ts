import { readFileSync } from "node:fs";
import path from "node:path";
import { type Check, CHECKOUT, failOn, type Manifest } from "../release.js";

interface Lockfile {
  readonly packages: Readonly<
    Record<string, Partial<Manifest> & { readonly resolved?: string; readonly link?: boolean }>
  >;
}

/** The lockfile names no host, before versioning or after, so it installs from whichever registry its user has. */
export const checkLockfile: Check = ({ workspace }) =>
  failOn(
    [CHECKOUT, workspace]
      .flatMap((folder) => Object.entries(readLockfile(folder).packages))
      .filter(([, { resolved, link }]) => resolved !== undefined && !link)
      .map(([place]) => `package-lock.json says where ${place} came from. Run \`npm install\` with the root's .npmrc.`),
  );

/** The `package-lock.json` in a folder. */
export const readLockfile = (folder: string): Lockfile =>
  JSON.parse(readFileSync(path.join(folder, "package-lock.json"), "utf8")) as Lockfile;
