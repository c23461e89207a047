import { at, parseObject, parseToml } from "@brunchkit/toolchain-profiles/internal";
import { isRecord } from "effect/Predicate";

const MAX_ENTRIES = 6;
const MAX_LENGTH = 120;

/** Where each kind of manifest declares how its package is entered. */
const DECLARED: Readonly<Record<string, readonly string[]>> = {
  "package.json": ["main", "scripts.start", "bin"],
  "deno.json": ["exports", "tasks.start"],
  "pyproject.toml": ["project.scripts", "tool.poetry.scripts"],
  "Cargo.toml": ["lib.path", "bin"],
};

/** The entry points that a manifest declares, such as "main: src/index.js". One that cannot be parsed has none. */
export function entryPoints(file: string, text: string): string[] {
  const name = file.slice(file.lastIndexOf("/") + 1);
  const keys = DECLARED[name] ?? [];
  const parse = name.endsWith(".toml") ? parseToml : parseObject;
  const manifest = keys.length > 0 ? parse(text) : undefined;
  return keys
    .flatMap((key) => described(key, at(manifest, key)))
    .slice(0, MAX_ENTRIES)
    .map((entry) => entry.slice(0, MAX_LENGTH).replace(/\s+/g, " "));
}

/** A path or a command, a table of them by name, or Cargo's list of targets. */
function described(key: string, value: unknown): string[] {
  if (typeof value === "string") return [`${key}: ${value}`];
  const named = Array.isArray(value)
    ? value.filter(isRecord).map(({ name, path }) => [name, path])
    : Object.entries(isRecord(value) ? value : {});
  return named.flatMap(([name, entry]) =>
    typeof name === "string" && typeof entry === "string" ? `${key} ${name}: ${entry}` : [],
  );
}
