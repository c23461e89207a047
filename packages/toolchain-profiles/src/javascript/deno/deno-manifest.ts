import { canonical, objectOf, stringsOf } from "../../parsed-data.js";
import type { Manifest } from "../../profile.js";
import { baseName } from "../../repo-path.js";
import { guardedScripts, readManifest } from "../workspace/manifest.js";
import { parseConfig, tasksOf } from "./deno-config.js";

const SETTINGS = [
  "test",
  "lint",
  "fmt",
  "exclude",
  "compilerOptions",
  "permissions",
  "unstable",
  "workspace",
  "lock",
  "vendor",
  "nodeModulesDir",
  "nodeModulesLinker",
  "allowScripts",
  "importMap",
  "scopes",
  "links",
  "patch",
];

/** An import map can replace any module at all, if its key is a path or a URL and not a name. */
const REPLACES_A_MODULE = /^([./]|\w+:)/;
/** Libraries that decide whether a check passes. Their version may change, but not where they come from. */
const TEST_TOOLS = /^(@std\/(?:assert|expect|testing)|chai)(?:\/|$)/;

/** Splits a deno.json, an import map or a package.json into its dependencies and what decides how tests and gates run. */
export function readDenoManifest(path: string, text: string, called: readonly string[] = []): Manifest | undefined {
  if (baseName(path) === "package.json") return readManifest(path, text, called);
  const json = parseConfig(text);
  if (!json) return undefined;
  const imports = stringsOf(json.imports);
  const guarded = new Map<string, string>([
    ...guardedScripts(tasksOf(json), [...called, "fmt"]).map(
      ([name]) => [`tasks.${name}`, canonical(objectOf(json.tasks)[name])] as const,
    ),
    ...SETTINGS.filter((key) => key in json).map((key) => [key, canonical(json[key])] as const),
    ...[...imports].filter(isStandIn).map(([name, source]) => [`source of ${name}`, source] as const),
  ]);
  const rest = canonical({
    ...Object.fromEntries(Object.entries(json).filter(([key]) => !guarded.has(key))),
    tasks: Object.fromEntries(Object.entries(objectOf(json.tasks)).filter(([name]) => !guarded.has(`tasks.${name}`))),
  });
  return { dependencies: Object.fromEntries(imports), guarded: Object.fromEntries(guarded), rest };
}

function isStandIn([name, source]: readonly [string, string]): boolean {
  const tool = TEST_TOOLS.exec(name)?.[1];
  if (tool === undefined) return REPLACES_A_MODULE.test(name);
  return !new RegExp(`^(jsr|npm):/?${tool}([@/]|$)`).test(source);
}
