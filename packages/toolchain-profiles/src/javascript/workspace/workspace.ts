import type { Listing } from "../../listing.js";
import {
  isObject,
  type JsonObject,
  listOf,
  objectOf,
  parseToml,
  parseYaml,
  textOf,
  textsOf,
} from "../../parsed-data.js";
import { baseName, isInside, join, relative, upwards } from "../../repo-path.js";
import { fitsAny } from "../runner/path-patterns.js";
import { type Package, packageAt } from "./package-json.js";

/** The packages that are installed together. A lone package is a workspace with no members. */
export interface PackageWorkspace {
  /** Where the lockfile is, or would be. */
  readonly top: Package;
  readonly members: readonly Package[];
}

/** The lockfiles of each package manager, in order of precedence. */
export const LOCKFILES = {
  pnpm: ["pnpm-lock.yaml"],
  // Bun can write a yarn.lock beside its own, and leaves behind the one that it migrated from.
  bun: ["bun.lock", "bun.lockb"],
  yarn: ["yarn.lock"],
  npm: ["npm-shrinkwrap.json", "package-lock.json"],
} as const;

/** The workspace that a project belongs to, which may start above the project's root. */
export function workspaceOf(listing: Listing, root: string): PackageWorkspace {
  const nearest = upwards(root).find((folder) => listing.texts.has(join(folder, "package.json"))) ?? root;
  const lockfiles = Object.values(LOCKFILES).flat();
  const locked = lockfiles.some((name) => listing.files.includes(join(nearest, name)));
  const above = locked ? [] : upwards(nearest).slice(1);
  const top = above.find((folder) => memberFolders(listing, folder).includes(nearest)) ?? nearest;
  return {
    top: packageAt(listing, top),
    members: memberFolders(listing, top).map((folder) => packageAt(listing, folder)),
  };
}

/** The package at a project's root, and then the members below it. */
export const packagesOf = (listing: Listing, root: string): [Package, ...Package[]] => [
  packageAt(listing, root),
  ...workspaceOf(listing, root).members.filter(({ folder }) => folder !== root && isInside(root, folder)),
];

const memberFolders = (listing: Listing, top: string): string[] =>
  foldersFitting(listing, top, memberGlobs(listing, top), /^package\.json$/);

/** The folders below `top`, sorted, that fit a workspace's globs and hold a manifest. */
export function foldersFitting(listing: Listing, top: string, globs: readonly string[], manifest: RegExp): string[] {
  // Matching a file in each folder lets `libs/**` take in `libs` itself.
  const isMember = fitsAny(globs.map((glob) => `${glob}/manifest`));
  const folders = [...listing.texts.keys()]
    .filter((file) => manifest.test(baseName(file)) && isInside(top, file) && !/(^|\/)node_modules\//.test(file))
    .map((file) => join(relative(top, file), "../manifest"))
    .filter(isMember)
    .map((file) => join(top, file, ".."));
  return [...new Set(folders)].filter((folder) => folder !== top).sort();
}

function memberGlobs(listing: Listing, top: string): string[] {
  const pnpm = listing.texts.get(join(top, "pnpm-workspace.yaml"));
  if (pnpm !== undefined) return textsOf(objectOf(parseYaml(pnpm)).packages);
  const { workspaces } = packageAt(listing, top).json;
  return listOf(isObject(workspaces) ? workspaces.packages : workspaces).map(textOf);
}

/** Fits the path of a file that configures Bun. */
export const BUNFIG = /(^|\/)bunfig[^/]*\.toml$/;

/** What a bunfig.toml says: nothing if there is none, and undefined if it does not parse. */
export const bunfigAt = (listing: Listing, file: string): JsonObject | undefined =>
  parseToml(listing.texts.get(file) ?? "");

/** The given packages and the members that they use, each after what it depends on. */
export function dependenciesFirst(packages: readonly Package[], members: readonly Package[]): Package[] {
  const byName = new Map(members.map((member) => [textOf(member.json.name), member]));
  const seen = new Set<Package>();
  const visit = (pack: Package | undefined): Package[] => {
    if (!pack || seen.has(pack)) return [];
    seen.add(pack);
    return [...[...pack.dependencies.keys()].flatMap((name) => visit(byName.get(name))), pack];
  };
  return packages.flatMap(visit);
}
