import { filesMatching, firstIn, type ProjectFiles } from "../listing.js";
import { fits, isInside, join } from "../repo-path.js";
import { type Element, elementsAt, parseXml } from "../xml.js";

/** The path of a project's PHPUnit configuration. */
export const configOf = ({ listing, root }: ProjectFiles): string | undefined =>
  firstIn(listing, root, ["phpunit.xml", "phpunit.dist.xml", "phpunit.xml.dist"]);

const settingsOf = (project: ProjectFiles): Element | undefined =>
  parseXml(project.listing.texts.get(configOf(project) ?? "") ?? "");

const listed = (project: ProjectFiles, tag: string): Element[] =>
  ["testsuites/testsuite", "testsuite"].flatMap((path) => elementsAt(settingsOf(project), `${path}/${tag}`));

/** The folders that PHPUnit searches, each with how its tests' names end. With no configuration it is given `tests`. */
export function foldersOf(project: ProjectFiles): { folder: string; suffix: string }[] {
  if (configOf(project) === undefined) return [{ folder: join(project.root, "tests"), suffix: "Test.php" }];
  return listed(project, "directory").map(({ text, attributes }) => ({
    folder: join(project.root, text.trim()),
    suffix: attributes.get("suffix") ?? "Test.php",
  }));
}

/** Whether the whole suite would take a file, which need not exist yet. */
export function suiteTakes(project: ProjectFiles): (file: string) => boolean {
  const paths = (tag: string): string[] => listed(project, tag).map(({ text }) => join(project.root, text.trim()));
  const named = paths("file");
  const excluded = paths("exclude");
  const searched = foldersOf(project).map(({ folder, suffix }) => fits(join(folder, `**/*${suffix}`)));
  return (file) =>
    named.includes(file) || (searched.some((takes) => takes(file)) && !excluded.some((path) => isInside(path, file)));
}

/** The files of the whole suite. */
export const testFilesOf = (project: ProjectFiles): string[] =>
  filesMatching(project, /\.phpt?$/).filter(suiteTakes(project));

/** The script that the configuration has run before any test. */
export function bootstrapOf(project: ProjectFiles): string[] {
  const script = settingsOf(project)?.attributes.get("bootstrap");
  return script === undefined
    ? []
    : [join(project.root, script)].filter((file) => project.listing.files.includes(file));
}
