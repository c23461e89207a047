import { spawnSync } from "node:child_process";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import type { Library } from "./libraries.js";

export const declarationOf = (source: string): string => source.replace(/\.ts$/, ".d.ts");

/**
 * Writes every library's declarations into `scratch`, laid out as the checkout is, and gives whether they compiled.
 * `scratch` must be inside the checkout, so that their dependencies resolve.
 */
export function emitDeclarations(checkout: string, libraries: readonly Library[], scratch: string): boolean {
  const project = path.join(scratch, "tsconfig.json");
  writeJson(project, {
    extends: path.join(checkout, "tsconfig.json"),
    compilerOptions: {
      noEmit: false,
      declaration: true,
      emitDeclarationOnly: true,
      // `npm run typecheck` has that job, which takes most of the time.
      noCheck: true,
      rootDir: checkout,
      outDir: ".",
    },
    include: [],
    files: libraries.flatMap(({ folder, entryPoints }) =>
      entryPoints.map(({ source }) => path.join(checkout, folder, source)),
    ),
  });
  const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  if (spawnSync(process.execPath, [tsc, "-p", project], { stdio: "inherit" }).status !== 0) return false;
  for (const library of libraries) install(library, scratch);
  return true;
}

/** Found through `node_modules`, a library's types are imported by its dependants' reports, and not copied into them. */
function install({ name, folder, entryPoints }: Library, scratch: string): void {
  const exports = Object.fromEntries(entryPoints.map(({ subpath, source }) => [subpath, declarationOf(source)]));
  writeJson(path.join(scratch, folder, "package.json"), { name, version: "0.0.0", type: "module", exports });
  const link = path.join(scratch, "node_modules", name);
  mkdirSync(path.dirname(link), { recursive: true });
  symlinkSync(path.join(scratch, folder), link);
}

const writeJson = (file: string, value: object): void => writeFileSync(file, JSON.stringify(value));
