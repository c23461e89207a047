import path from "node:path";
import { installInEmptyProject } from "../empty-project.js";
import { type Check, entryPointsOf, librariesOf } from "../release.js";

const IMPORT_EACH = `
for (const specifier of process.argv.slice(1)) {
  if (Object.keys(await import(specifier)).length === 0) throw new Error(specifier + " exports nothing.");
}`;

/** All the libraries install together, and each entry point loads. */
export const checkLibraries: Check = async (release) => {
  const libraries = librariesOf(release);
  const files = libraries.map(({ file }) => file);
  const project = await installInEmptyProject(release, files);
  const specifiers = libraries.flatMap(({ manifest }) =>
    entryPointsOf(manifest).map((subpath) => path.posix.join(manifest.name, subpath)),
  );
  await release.run(project, "node", "--input-type=module", "--eval", IMPORT_EACH, ...specifiers);
};
