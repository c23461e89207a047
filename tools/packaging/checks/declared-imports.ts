import { readdirSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import path from "node:path";
import ts from "typescript";
import { type Check, failOn, librariesOf, type Tarball } from "../release.js";

/**
 * A library imports only what it declares. Loading it cannot show this: npm hoists what its neighbours declare,
 * and neither a lazy import nor one in a declaration file is loaded.
 */
export const checkDeclaredImports: Check = (release) => failOn(librariesOf(release).flatMap(undeclaredImports));

function undeclaredImports({ unpacked, manifest }: Tarball): string[] {
  const { name, dependencies, peerDependencies, optionalDependencies } = manifest;
  const declared = [name, ...Object.keys({ ...dependencies, ...peerDependencies, ...optionalDependencies })];
  return readdirSync(unpacked, { recursive: true, encoding: "utf8" })
    .filter((file) => /\.[cm]?[jt]s$/.test(file))
    .flatMap((file) =>
      [...packagesImportedBy(path.join(unpacked, file))]
        .filter((imported) => !declared.includes(imported))
        .map((imported) => `${name} imports ${imported} in ${file}. Add it to the package's dependencies.`),
    );
}

function packagesImportedBy(file: string): Set<string> {
  const { importedFiles } = ts.preProcessFile(readFileSync(file, "utf8"), true, true);
  return new Set(
    importedFiles
      .map(({ fileName }) => fileName)
      .filter((specifier) => !specifier.startsWith(".") && !isBuiltin(specifier))
      .map((specifier) => specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/")),
  );
}
