import { canonical, isObject, type JsonObject, listOf, parseToml, tableAt, textOf } from "../../parsed-data.js";
import type { Manifest } from "../../profile.js";
import { dependenciesOf } from "./crate.js";

/** `workspace.members` is free: a member that is dropped takes its tests with it, and those are missed by name. */
const SETTINGS = [
  "cargo-features",
  "test",
  "lints",
  "features.default",
  "profile.dev",
  "profile.test",
  "package.workspace",
  "package.autotests",
  "package.autolib",
  "package.autobins",
  "workspace.exclude",
  "workspace.default-members",
  "workspace.lints",
];

/** Crates that decide whether a check passes. Their version may change, but not where they come from. */
const TEST_TOOLS =
  /^(std|core|alloc|test|(pretty|static|more|similar).assert(ion)?s|assert.\w+|insta|expect.test|predicates|proptest|quickcheck|rstest|test.case|trybuild|trycmd|snapbox|approx|googletest|mockall)(:|@|$)/;

/** Splits a Cargo.toml into its dependencies and what decides how tests and gates run. */
export function readManifest(_path: string, text: string): Manifest | undefined {
  const toml = parseToml(text);
  if (!toml) return undefined;
  const dependencies = dependenciesOf(toml).map(({ table, name, source }) => ({
    key: table === "dependencies" ? name : `${name} (${table})`,
    text: typeof source === "string" ? source : canonical(source),
    isStandIn: TEST_TOOLS.test(name) && ["path", "git", "package", "registry"].some((key) => key in tableAt(source)),
  }));
  const guarded: (readonly [string, string])[] = [
    ...SETTINGS.flatMap((name) => {
      const [first = "", second] = name.split(".");
      const value = second === undefined ? toml[first] : tableAt(toml, first)[second];
      return value === undefined ? [] : [[name, canonical(value)] as const];
    }),
    ...targetSettings(toml),
    ...dependencies.filter(({ isStandIn }) => isStandIn).map((each) => [`source of ${each.key}`, each.text] as const),
  ];
  return {
    dependencies: Object.fromEntries(dependencies.map((each) => [each.key, each.text])),
    guarded: Object.fromEntries(guarded),
    rest: canonical(unguarded(toml, "") ?? {}),
  };
}

const TARGET_KINDS = ["lib", "bin", "example", "bench"];
const TARGET_KEYS = ["test", "doctest", "harness", "required-features"];

/** Benchmarks and examples are no part of the suite unless they say `test = true`. */
const isGuardedKey = (kind: string, key: string): boolean =>
  kind === "lib" || kind === "bin" ? TARGET_KEYS.includes(key) : TARGET_KINDS.includes(kind) && key === "test";

const targetSettings = (toml: JsonObject): [string, string][] =>
  TARGET_KINDS.flatMap((kind) =>
    (kind === "lib" ? [toml.lib] : listOf(toml[kind])).flatMap((target) => {
      const name = kind === "lib" ? kind : `${kind}.${textOf(tableAt(target).name)}`;
      return Object.entries(tableAt(target))
        .filter(([key]) => isGuardedKey(kind, key))
        .map(([key, value]): [string, string] => [`${name}.${key}`, canonical(value)]);
    }),
  );

/** A value less its guarded settings, and less any table that held nothing else. */
function unguarded(value: unknown, path: string): unknown {
  if (Array.isArray(value)) return value.map((each) => unguarded(each, path));
  if (!isObject(value)) return value;
  const entries = Object.entries(value).flatMap(([key, each]): [string, unknown][] => {
    const name = path === "" ? key : `${path}.${key}`;
    const kept = SETTINGS.includes(name) || isGuardedKey(path, key) ? undefined : unguarded(each, name);
    return kept === undefined ? [] : [[key, kept]];
  });
  return entries.length === 0 ? undefined : Object.fromEntries(entries);
}
