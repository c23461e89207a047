import type { Listing } from "../../listing.js";
import { type JsonObject, listOf, tableAt, textOf } from "../../parsed-data.js";
import { isInside, join, relative } from "../../repo-path.js";

/** A cargo package. */
export interface Crate {
  readonly folder: string;
  readonly name: string;
  readonly edition: string;
  readonly binaries: readonly TestBinary[];
  /** Whether cargo finds the files in `tests/` by itself. */
  readonly autotests: boolean;
}

/** Something that cargo can build with its tests in. Cargo's word, "target", means a test file here. */
export interface TestBinary {
  readonly kind: Kind;
  readonly name: string;
  /** The source file at its root. */
  readonly file: string;
  /** Whether a plain `cargo test` runs it, going by its `test` setting. */
  readonly tested: boolean;
  /** Whether it has Rust's own harness. What any other prints is not read. */
  readonly harness: boolean;
  /** The features that it requires and that are off by default. */
  readonly lacks: readonly string[];
  readonly doctests: boolean;
}

const FOLDERS = { bin: "src/bin", test: "tests", example: "examples", bench: "benches" } as const;
type Kind = "lib" | keyof typeof FOLDERS;

/** Reads a package's manifest. `workspace` is that of the workspace that it is in, which may be the same. */
export function readCrate(listing: Listing, folder: string, toml: JsonObject, workspace: JsonObject): Crate {
  const settings = tableAt(toml, "package");
  const name = textOf(settings.name);
  const files = listing.files
    .filter((file) => file.endsWith(".rs") && isInside(folder, file))
    .map((file) => relative(folder, file));
  const on = defaultFeatures(toml);
  const binary = (kind: Kind, title: string, path: string, entry: JsonObject): TestBinary => ({
    kind,
    name: title,
    file: join(folder, path),
    tested: kind === "example" || kind === "bench" ? entry.test === true : entry.test !== false,
    harness: entry.harness !== false,
    lacks: listOf(entry["required-features"])
      .map(textOf)
      .filter((feature) => !feature.includes("/") && !on.has(feature)),
    doctests: kind === "lib" && entry.doctest !== false,
  });

  const lib = tableAt(toml, "lib");
  const hasLib = "lib" in toml || (settings.autolib !== false && files.includes("src/lib.rs"));
  const others = (["bin", "test", "example", "bench"] as const).flatMap((kind) => {
    const discovery = new RegExp(`^${FOLDERS[kind]}/([^./][^/]*)(?:/main)?\\.rs$`);
    const found = files.flatMap((path) => {
      const title = kind === "bin" && path === "src/main.rs" ? name : discovery.exec(path)?.[1];
      return title === undefined ? [] : [{ title, path }];
    });
    const declared = listOf(toml[kind]).map((each) => {
      const entry = tableAt(each);
      const title = textOf(entry.name);
      const usual = found.find((one) => one.title === title)?.path ?? `${FOLDERS[kind]}/${title}.rs`;
      return binary(kind, title, textOf(entry.path) || usual, entry);
    });
    const discovered = found
      .filter(() => settings[kind === "bench" ? "autobenches" : `auto${kind}s`] !== false)
      .map(({ title, path }) => binary(kind, title, path, {}))
      .filter((one) => !declared.some((each) => each.name === one.name || each.file === one.file));
    return [...declared, ...discovered];
  });
  const inherited = settings.edition === undefined ? "" : textOf(tableAt(workspace, "workspace", "package").edition);
  return {
    folder,
    name,
    autotests: settings.autotests !== false,
    edition: textOf(settings.edition) || inherited || "2015",
    binaries: [...(hasLib ? [binary("lib", name, textOf(lib.path) || "src/lib.rs", lib)] : []), ...others],
  };
}

/** The test binary that a file is a module of: the one whose `main.rs` it is beside or below, or a crate's only one. */
export function hostOf(crates: readonly Crate[], file: string): TestBinary | undefined {
  if (crates.some(({ binaries }) => binaries.some((each) => each.file === file))) return undefined;
  return crates.flatMap(({ binaries, autotests }) => {
    const around = binaries.filter((each) => each.kind === "test" && isInside(join(each.file, ".."), file));
    return around.filter((each) => each.file.endsWith("/main.rs") || (!autotests && around.length === 1));
  })[0];
}

function defaultFeatures(toml: JsonObject): Set<string> {
  const on = new Set(["default"]);
  // A set's iterator also visits what is added on the way.
  for (const feature of on) {
    for (const next of listOf(tableAt(toml, "features")[feature])) on.add(textOf(next).replace(/\/.*/, ""));
  }
  return on;
}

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
