import { filesMatching, type ProjectFiles } from "../listing.js";
import type { Manifest } from "../profile.js";
import { baseName, folderOf, isInside } from "../repo-path.js";
import { canonicalXml, descendants, type Element, parseXml, textAt } from "../xml.js";

/** The solution at a project's root, if there is just one. */
export function solutionOf(project: ProjectFiles): string | undefined {
  const [solution, another] = filesMatching(project, /^[^/]+\.slnx?$/);
  return another === undefined ? solution : undefined;
}

/** The C# projects that hold tests, less those that the solution leaves out. */
export function testProjectsOf(project: ProjectFiles): string[] {
  const textOf = (file: string): string => project.listing.texts.get(file) ?? "";
  const solution = solutionOf(project);
  // The packages for tests may come from a Directory.Build.props, so a name counts too.
  return filesMatching(project, /\.csproj$/)
    .filter(
      (file) =>
        /Tests?\.csproj$/.test(file) ||
        /"(Microsoft\.NET\.Test\.Sdk|MSTest(\.Sdk[^"]*)?)"|<IsTestProject>true/i.test(textOf(file)),
    )
    .filter((file) => solution === undefined || textOf(solution).includes(baseName(file)));
}

/** The innermost of these projects whose folder holds a file. */
export const holding = (projects: readonly string[], file: string): string | undefined =>
  projects.filter((each) => isInside(folderOf(each), file)).sort((a, b) => folderOf(b).length - folderOf(a).length)[0];

/** The sources of the test projects, helpers too. */
export function testSourcesOf(project: ProjectFiles): string[] {
  const projects = testProjectsOf(project);
  return filesMatching(project, /\.cs$/).filter((file) => holding(projects, file) !== undefined);
}

const GUARDED = /^(VSTest\w+|RunSettingsFilePath|TreatWarningsAsErrors|WarningsAsErrors|NoWarn|RestoreSources|Target)$/;

/** Splits an MSBuild file into its packages and what decides how tests and the compiler's checks run. */
export function readManifest(_path: string, text: string): Manifest | undefined {
  const project = parseXml(text);
  if (!project) return undefined;
  const all = descendants(project);
  const isGuarded = ({ tag }: Element): boolean => GUARDED.test(tag);
  const packages = all
    .filter(({ tag }) => tag === "PackageReference" || tag === "PackageVersion")
    .map(
      (each) =>
        [
          each.attributes.get("Include") ?? each.attributes.get("Update") ?? "",
          each.attributes.get("Version") ?? textAt(each, "Version"),
        ] as const,
    );
  const valueOf = (tag: string): string => all.flatMap((each) => (each.tag === tag ? canonicalXml(each) : [])).join("");
  return {
    dependencies: Object.fromEntries(packages),
    guarded: Object.fromEntries(all.filter(isGuarded).map(({ tag }) => [tag, valueOf(tag)])),
    rest: canonicalXml(project, isGuarded),
  };
}
