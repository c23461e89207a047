import { readFileSync } from "node:fs";
import path from "node:path";
import { type Check, CHECKOUT, failOn } from "../release.js";

interface Lockfile {
  readonly packages: Readonly<Record<string, { readonly resolved?: string; readonly link?: boolean }>>;
}

/** The lockfile names no host, so it installs from whichever registry its user has. */
export const checkLockfile: Check = () => {
  const { packages } = JSON.parse(readFileSync(path.join(CHECKOUT, "package-lock.json"), "utf8")) as Lockfile;
  failOn(
    Object.entries(packages)
      .filter(([, { resolved, link }]) => resolved !== undefined && !link)
      .map(([place]) => `package-lock.json says where ${place} came from. Run \`npm install\` with the root's .npmrc.`),
  );
};
