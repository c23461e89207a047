import { withoutByteOrderMark } from "@brunchkit/documents/internal/text";
import { parse, type ParseError } from "jsonc-parser";
import type { Listing, ProjectFiles } from "../../listing.js";
import { isObject, type JsonObject, objectOf, stringsOf, textOf, textsOf } from "../../parsed-data.js";
import { isInside, join, upwards } from "../../repo-path.js";
import { type Package, packageAt } from "../workspace/package-json.js";
import { foldersFitting, workspaceOf } from "../workspace/workspace.js";

/** Fits the name of Deno's config. */
export const DENO_CONFIG = /^deno\.jsonc?$/;

/** Parses a JSON object that may have comments and trailing commas. Deno takes an empty file for an empty object. */
export function parseConfig(text: string): JsonObject | undefined {
  const errors: ParseError[] = [];
  const value: unknown = parse(withoutByteOrderMark(text), errors, {
    allowTrailingComma: true,
    allowEmptyContent: true,
  });
  if (errors.length > 0) return undefined;
  return value === undefined ? {} : isObject(value) ? value : undefined;
}

/** The path of a folder's config, where it has one. */
export const configFileIn = (listing: Listing, folder: string): string | undefined =>
  ["deno.json", "deno.jsonc"].map((name) => join(folder, name)).find((file) => listing.texts.has(file));

/** A folder as Deno sees it: `json` is its config, and its scripts are its tasks and those of any package.json. */
function denoPackageAt(listing: Listing, folder: string): Package {
  const json = parseConfig(listing.texts.get(configFileIn(listing, folder) ?? "") ?? "") ?? {};
  const npm = packageAt(listing, folder);
  return {
    folder,
    json,
    scripts: new Map([...npm.scripts, ...tasksOf(json)]),
    dependencies: new Map([...npm.dependencies, ...stringsOf(json.imports)]),
  };
}

/** Each task as one line, in which the tasks that it depends on are called first. */
export const tasksOf = ({ tasks }: JsonObject): ReadonlyMap<string, string> =>
  new Map(
    Object.entries(objectOf(tasks)).map(([name, task]) => {
      const { command = task, dependencies } = objectOf(task);
      const before = textsOf(dependencies).map((each) => `deno task ${JSON.stringify(each)}`);
      return [name, [...before, textOf(command)].filter(Boolean).join(" && ")];
    }),
  );

/** The top of the workspace that a project belongs to, which may be above its root, and then the members. */
export function denoWorkspace({ listing, root }: ProjectFiles): [Package, ...Package[]] {
  const hasManifest = (folder: string): boolean =>
    configFileIn(listing, folder) !== undefined || listing.texts.has(join(folder, "package.json"));
  const nearest = upwards(root).find(hasManifest) ?? root;
  const top = upwards(nearest).find((folder) => memberFolders(listing, folder).includes(nearest)) ?? nearest;
  return [denoPackageAt(listing, top), ...memberFolders(listing, top).map((folder) => denoPackageAt(listing, folder))];
}

/** The package at a project's root, and then the members below it. */
export const denoPackages = (context: ProjectFiles): [Package, ...Package[]] => [
  denoPackageAt(context.listing, context.root),
  ...denoWorkspace(context).filter(({ folder }) => folder !== context.root && isInside(context.root, folder)),
];

function memberFolders(listing: Listing, top: string): string[] {
  const { workspace } = denoPackageAt(listing, top).json;
  const globs = textsOf(isObject(workspace) ? workspace.members : workspace);
  const npm = workspaceOf(listing, top);
  const ofNpm = npm.top.folder === top ? npm.members.map(({ folder }) => folder) : [];
  return [...new Set([...foldersFitting(listing, top, globs, /^(deno\.jsonc?|package\.json)$/), ...ofNpm])].sort();
}
