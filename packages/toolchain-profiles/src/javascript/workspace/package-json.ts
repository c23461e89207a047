import type { Listing } from "../../listing.js";
import { type JsonObject, parseObject, stringsOf } from "../../parsed-data.js";
import { join } from "../../repo-path.js";

/** A folder and what its package.json says. Without one that parses, it says nothing. */
export interface Package {
  /** From the repository root. */
  readonly folder: string;
  readonly json: JsonObject;
  readonly scripts: ReadonlyMap<string, string>;
  readonly dependencies: ReadonlyMap<string, string>;
}

/** Reads the package in a folder. */
export function packageAt(listing: Listing, folder: string): Package {
  const json = parseObject(listing.texts.get(join(folder, "package.json")) ?? "") ?? {};
  return { folder, json, scripts: stringsOf(json.scripts), dependencies: dependenciesOf(json) };
}

/** Dependencies of every kind. A name listed with several versions keeps them all, so that a change to any shows. */
export function dependenciesOf(json: JsonObject): ReadonlyMap<string, string> {
  const versions = new Map<string, Set<string>>();
  for (const kind of ["dependencies", "devDependencies", "optionalDependencies", "peerDependencies"]) {
    for (const [name, version] of stringsOf(json[kind])) {
      versions.set(name, (versions.get(name) ?? new Set<string>()).add(version));
    }
  }
  return new Map([...versions].map(([name, all]) => [name, [...all].join(", ")]));
}
