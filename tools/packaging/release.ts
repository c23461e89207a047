import { readFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import type { Run } from "./run.js";

/** Everything that would be published, and the means to try it. */
export interface Release {
  /** A folder outside the checkout that is removed at the end. */
  readonly scratch: string;
  /** The copy of the repository that was installed, versioned and built. */
  readonly workspace: string;
  /** What the changesets ask for. */
  readonly version: string;
  readonly tarballs: readonly Tarball[];
  readonly run: Run;
}

/** One package, as `npm pack` made it. */
export interface Tarball {
  readonly file: string;
  /** The folder that it was unpacked to. */
  readonly unpacked: string;
  /** The folder of its source, from the repository's root. */
  readonly location: string;
  readonly manifest: Manifest;
}

/** The fields of a `package.json` that the checks read. */
export interface Manifest {
  readonly name: string;
  readonly version: string;
  readonly private?: boolean;
  readonly bin?: Readonly<Record<string, string>>;
  readonly exports?: Readonly<Record<string, unknown>>;
  readonly dependencies?: Readonly<Record<string, string>>;
  readonly devDependencies?: Readonly<Record<string, string>>;
  readonly peerDependencies?: Readonly<Record<string, string>>;
  readonly optionalDependencies?: Readonly<Record<string, string>>;
}

/** Throws what is wrong with a release. */
export type Check = (release: Release) => void | Promise<void>;

/** The root of this repository. */
export const CHECKOUT = fileURLToPath(new URL("../..", import.meta.url));

/** The package that has the `brunch` command. */
export const CLI = "@brunchkit/cli";

/** The package that needs the Temporal SDK. */
export const TEMPORAL = "@brunchkit/temporal";

/** Whether a package is one of this repository's. */
export const isSibling = (name: string): boolean => name.startsWith("@brunchkit/");

/** Whether a package is part of the Temporal SDK. That is 200 MB, so only the workspace's copy installs it. */
export const isTemporalSdk = (name: string): boolean => name.startsWith("@temporalio/");

/** The `package.json` in a folder. */
export const readManifest = (folder: string): Manifest =>
  JSON.parse(readFileSync(path.join(folder, "package.json"), "utf8")) as Manifest;

/** The tarball of a package that must be in the release. */
export function tarballOf({ tarballs }: Release, name: string): Tarball {
  const tarball = tarballs.find(({ manifest }) => manifest.name === name);
  if (!tarball) throw new Error(`${name} is not among the packed packages.`);
  return tarball;
}

/** The packages that people import: all but those that are only a command. */
export const librariesOf = ({ tarballs }: Release): Tarball[] =>
  tarballs.filter(({ manifest }) => manifest.exports !== undefined || manifest.bin === undefined);

/** What a library can be imported as, leaving out its data files. */
export const entryPointsOf = ({ exports = { ".": null } }: Manifest): string[] =>
  Object.keys(exports).filter((subpath) => !subpath.endsWith(".json"));

/** Fails a check with all of its problems, if it has any. */
export function failOn(problems: readonly string[]): void {
  if (problems.length > 0) throw new Error(problems.join("\n"));
}
