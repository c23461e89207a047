import { foldersWith, type ProjectFiles } from "../../listing.js";
import { type JsonObject, listOf, parseToml, tableAt, textOf } from "../../parsed-data.js";
import { fits, folderOf, isInside, join, relative, upwards } from "../../repo-path.js";
import { type Crate, dependenciesOf, readCrate } from "./crate.js";

/** What cargo builds together: a workspace, or a package that is in none. */
export interface CargoWorkspace {
  readonly folder: string;
  /** Its members that are in the project. */
  readonly crates: readonly Crate[];
  /** The flags that have cargo take those. */
  readonly selector: readonly string[];
  /** Whether its Cargo.lock is committed. */
  readonly locked: boolean;
  /** The manifests of its root and its members. */
  readonly manifests: readonly JsonObject[];
  /** The folder of a member that has files and no manifest yet. Cargo can do nothing here until it has one. */
  readonly awaits: string | undefined;
}

type Manifests = ReadonlyMap<string, JsonObject>;

const NOT_THE_PROJECTS = /(^|\/)(tests|testdata|fixtures|vendor|third[-_]party|node_modules|templates?)(\/|$)/;

/** The workspaces of a project. One that lies inside another, such as a fuzzer's, counts only if it has test files. */
export function workspacesOf({ listing, root }: ProjectFiles): CargoWorkspace[] {
  const manifests: Manifests = new Map(
    foldersWith(listing, "Cargo.toml").map((folder) => [
      folder,
      parseToml(listing.texts.get(join(folder, "Cargo.toml")) ?? "") ?? {},
    ]),
  );
  const topOf = (folder: string): string => {
    const named = textOf(tableAt(manifests.get(folder), "package").workspace);
    if (named !== "") return join(folder, named);
    const takesIn = (top: string): boolean =>
      "workspace" in (manifests.get(top) ?? {}) && (top === folder || !excludes(top, manifests, folder));
    return upwards(folder).find(takesIn) ?? folder;
  };
  const own = [...manifests.keys()].filter((folder) => isInside(root, folder));
  const tops = new Set(own.filter((folder) => !NOT_THE_PROJECTS.test(relative(root, folder))).map(topOf));
  return [...tops]
    .map((top) => readWorkspace({ listing, root }, top, manifests, (folder) => topOf(folder) === top))
    .filter(
      ({ folder, crates }) =>
        !own.some((other) => other !== folder && isInside(other, folder)) ||
        crates.some(({ binaries }) => binaries.some(({ kind }) => kind === "test")),
    );
}

const pathsAt = (top: string, manifests: Manifests, key: string): string[] =>
  listOf(tableAt(manifests.get(top), "workspace")[key]).map((path) => join(top, textOf(path)));

function excludes(top: string, manifests: Manifests, folder: string): boolean {
  const under = (key: string): boolean => pathsAt(top, manifests, key).some((path) => isInside(path, folder));
  return under("exclude") && !under("members");
}

function readWorkspace(
  { listing, root }: ProjectFiles,
  top: string,
  manifests: Manifests,
  belongs: (folder: string) => boolean,
): CargoWorkspace {
  const toml = manifests.get(top) ?? {};
  const globs = pathsAt(top, manifests, "members").map(fits);
  const folders = globs.length === 0 ? [] : [...new Set([...new Set(listing.files.map(folderOf))].flatMap(upwards))];
  const listed = folders.filter((folder) => globs.some((fit) => fit(folder)) && !excludes(top, manifests, folder));

  // A member's path dependencies are members too, and a set's iterator also visits what is added on the way.
  const members = new Set([top, ...listed.filter((folder) => manifests.has(folder))]);
  for (const member of members) {
    for (const { table, source } of dependenciesOf(manifests.get(member) ?? {})) {
      const folder = join(member, textOf(tableAt(source).path));
      if (table.endsWith("dependencies") && manifests.has(folder) && belongs(folder)) members.add(folder);
    }
  }
  const packages = [...members].filter((folder) => "package" in (manifests.get(folder) ?? {}));
  const crates = packages
    .filter((folder) => isInside(root, folder))
    .map((folder) => readCrate(listing, folder, manifests.get(folder) ?? {}, toml));
  return {
    folder: top,
    crates,
    selector: crates.length === packages.length ? ["--workspace"] : crates.map(({ name }) => `--package=${name}`),
    locked: listing.files.includes(join(top, "Cargo.lock")),
    manifests: [...members].map((folder) => manifests.get(folder) ?? {}),
    awaits: listed.find((folder) => !manifests.has(folder)),
  };
}
