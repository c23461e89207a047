import type { Listing, ProjectFiles } from "../../listing.js";
import { isInside, join } from "../../repo-path.js";
import { type Element, elementsAt, parseXml, textAt } from "../../xml.js";
import { SOURCE } from "../classes.js";

/** One project of a Maven build. Paths are from the repository root. */
export interface Module {
  readonly folder: string;
  readonly artifact: string;
  /** Its POM, and then those of the modules around it, from which it is taken to inherit. */
  readonly poms: readonly Element[];
  readonly testFolder: string;
  /** The sources of its tests, helpers too. */
  readonly sources: readonly string[];
}

const known = new WeakMap<Listing, Map<string, Module[]>>();

/** The project at `root` and the modules that it lists, at any depth and in any profile. */
export function modulesOf({ listing, root }: ProjectFiles): Module[] {
  // Each case of a report asks again.
  const byRoot = known.get(listing) ?? new Map<string, Module[]>();
  const modules = byRoot.get(root) ?? readModules(listing, root);
  known.set(listing, byRoot.set(root, modules));
  return modules;
}

/** The innermost module that holds a path. */
export const moduleOf = (modules: readonly Module[], path: string): Module | undefined =>
  modules.filter(({ folder }) => isInside(folder, path)).sort((a, b) => b.folder.length - a.folder.length)[0];

/** A POM's settings for a plugin, outside its profiles. */
export const pluginsIn = (pom: Element | undefined, artifact: string): Element[] =>
  ["build/plugins/plugin", "build/pluginManagement/plugins/plugin"]
    .flatMap((path) => elementsAt(pom, path))
    .filter((plugin) => textAt(plugin, "artifactId") === artifact);

function readModules(listing: Listing, root: string): Module[] {
  const modules: Module[] = [];
  const visit = (folder: string, outer: readonly Element[]): void => {
    const pom = parseXml(listing.texts.get(join(folder, "pom.xml")) ?? "");
    if (!pom || modules.some((each) => each.folder === folder)) return;
    const poms = [pom, ...outer];
    const named = poms.map((each) => textAt(each, "build/testSourceDirectory")).find(Boolean);
    const testFolder = join(folder, named?.replace(/^\$\{(project\.)?basedir\}/, "") ?? "src/test/java");
    const folders = [testFolder, join(folder, "src/test")];
    const sources = listing.files.filter(
      (file) =>
        SOURCE.test(file) &&
        folders.some((each) => isInside(each, file)) &&
        !isInside(join(folder, "src/test/resources"), file),
    );
    modules.push({ folder, artifact: textAt(pom, "artifactId"), poms, testFolder, sources });
    for (const { text } of ["modules/module", "profiles/profile/modules/module"].flatMap((at) => elementsAt(pom, at)))
      visit(join(folder, text.trim().replace(/\/pom\.xml$/, "")), poms);
  };
  visit(root, []);
  return modules;
}
