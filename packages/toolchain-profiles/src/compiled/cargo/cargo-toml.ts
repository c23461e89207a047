import { isObject, type JsonObject } from "../../json.js";

/** The table at the end of some keys, or an empty one. */
export const tableAt = (value: unknown, ...keys: readonly string[]): JsonObject =>
  keys.reduce<JsonObject>((table, key) => tableAt(table[key]), isObject(value) ? value : {});

/** An entry of one of a manifest's tables of dependencies. */
export interface Dependency {
  /** The table's name, such as "dev-dependencies" or "patch.crates-io". */
  readonly table: string;
  readonly name: string;
  /** A version, or a table. */
  readonly source: unknown;
}

const KINDS = ["dependencies", "dev-dependencies", "build-dependencies", "dev_dependencies", "build_dependencies"];

/** Every dependency that a manifest declares, for any platform, and those that it patches or replaces. */
export function dependenciesOf(toml: JsonObject): Dependency[] {
  const owners = [[], ["workspace"], ...Object.keys(tableAt(toml, "target")).map((platform) => ["target", platform])];
  return [
    ...owners.flatMap((owner) => KINDS.map((kind) => [...owner, kind])),
    ...Object.keys(tableAt(toml, "patch")).map((registry) => ["patch", registry]),
    ["replace"],
  ].flatMap((keys) =>
    Object.entries(tableAt(toml, ...keys)).map(([name, source]) => ({ table: keys.join("."), name, source })),
  );
}
