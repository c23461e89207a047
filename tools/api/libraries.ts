import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";

/** A package that is published, and what can be imported from it. */
export interface Library {
  readonly name: string;
  /** From the checkout's root, as `packages/probe`. */
  readonly folder: string;
  /** `subpath` is a key of the manifest's `exports`, and `source` a path from the folder. */
  readonly entryPoints: readonly { readonly subpath: string; readonly source: string }[];
}

interface Manifest {
  readonly name: string;
  readonly private?: boolean;
  readonly exports: Readonly<Record<string, string | { readonly "@brunchkit/source": string }>>;
}

/** Every library under `packages/`. */
export const findLibraries = (checkout: string): Library[] =>
  readdirSync(path.join(checkout, "packages")).flatMap((child) => {
    const folder = path.join("packages", child);
    const file = path.join(checkout, folder, "package.json");
    if (!existsSync(file)) return [];
    const manifest = JSON.parse(readFileSync(file, "utf8")) as Manifest;
    const entryPoints = Object.entries(manifest.exports).flatMap(([subpath, to]) =>
      typeof to === "string" ? [] : { subpath, source: to["@brunchkit/source"] },
    );
    return manifest.private ? [] : { name: manifest.name, folder, entryPoints };
  });
