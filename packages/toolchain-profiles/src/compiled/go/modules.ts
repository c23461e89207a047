import { foldersWith, type ProjectFiles } from "../../listing.js";
import { folderOf, isInside, join, relative, upwards } from "../../repo-path.js";
import { directivesOf } from "./go-mod.js";

/** A Go module, and how the go command must be run in it. */
export interface Module {
  readonly folder: string;
  /** The folder of the go.work that uses it. */
  readonly workspace: string | undefined;
  readonly vendored: boolean;
  readonly requires: boolean;
  readonly env: Readonly<Record<string, string>>;
  /** Its packages that are in the project, as a pattern for the go command. */
  readonly pattern: string;
  /** Whether that pattern has any file to match. The go command fails on one that has none. */
  readonly hasCode: boolean;
}

/** Without this, a go.mod that asks for a newer Go makes the go command download it. */
export const LOCAL_TOOLCHAIN = { GOTOOLCHAIN: "local" };

/** Whether `./...` passes over a path, because of its own name or a folder's. */
export const isPassedOver = (path: string): boolean => /(^|\/)([._]|(testdata|vendor|node_modules)(\/|$))/.test(path);

/** The modules of a project: those inside it, and the one that it is a part of. */
export function modulesOf({ listing, root }: ProjectFiles): Module[] {
  const all = new Set(foldersWith(listing, "go.mod"));
  const workspaces = new Set(foldersWith(listing, "go.work"));
  const ownerOf = (folder: string): string | undefined => upwards(folder).find((each) => all.has(each));
  const isSeen = (path: string): boolean => isInside(root, path) && !isPassedOver(relative(root, path));
  const sources = listing.files.filter((file) => file.endsWith(".go") && isSeen(file));
  const withCode = new Set([...new Set(sources.map(folderOf))].map(ownerOf));
  const said = (file: string, verb: string): string[] =>
    (directivesOf(listing.texts.get(file) ?? "") ?? []).flatMap((each) => (each.verb === verb ? each.words : []));

  return [...all]
    .filter((folder) => isSeen(folder) || folder === ownerOf(root))
    .map((folder): Module => {
      const above = upwards(folder).find((each) => workspaces.has(each));
      const used = above !== undefined && said(join(above, "go.work"), "use").some((to) => join(above, to) === folder);
      const workspace = used ? above : undefined;
      return {
        folder,
        workspace,
        vendored: listing.files.includes(join(workspace ?? folder, "vendor/modules.txt")),
        requires: said(join(folder, "go.mod"), "require").length > 0,
        // Go refuses to work in a module that the go.work above it leaves out.
        env: above === undefined || used ? LOCAL_TOOLCHAIN : { ...LOCAL_TOOLCHAIN, GOWORK: "off" },
        pattern: `./${join(isInside(root, folder) ? "" : relative(folder, root), "...")}`,
        hasCode: withCode.has(folder),
      };
    });
}

/** The module that a file is in. */
export const moduleOf = (modules: readonly Module[], file: string): Module | undefined =>
  modules.findLast(({ folder }) => isInside(folder, file));
