import type { Listing } from "../../listing.js";
import {
  at,
  canonical,
  entriesAt,
  isObject,
  type JsonObject,
  listOf,
  parseToml,
  stringsIn,
  textOf,
} from "../../parsed-data.js";
import { baseName, join } from "../../repo-path.js";
import { parseIni } from "./ini.js";
import { setupPyRequirements } from "./setup-py.js";

/** One dependency, as a manifest declares it. */
export interface Declaration {
  /** The normalised name or, for a bare path or URL, the text. */
  readonly name: string;
  /** As written: a requirement, or the value in a table of Poetry's or Pipenv's. */
  readonly text: string;
  /** `extra` and `group` are the standard kinds. `tool` is a list that only one tool knows, such as tox's. */
  readonly kind: "main" | "extra" | "group" | "tool";
  /** The name of the extra, group or list. */
  readonly set: string;
}

/** The dependencies that a manifest, or a tox.ini, declares. */
export function declarationsIn(path: string, text: string): Declaration[] {
  switch (baseName(path)) {
    case "pyproject.toml":
      return inPyproject(parseToml(text) ?? {});
    case "Pipfile": {
      const toml = parseToml(text);
      return [...tabled(toml, "packages", "main"), ...tabled(toml, "dev-packages", "tool", "dev")];
    }
    case "setup.cfg": {
      const ini = parseIni(text);
      const extras = [...(ini.get("options.extras_require") ?? [])];
      return [
        ...listed(linesOf(ini.get("options")?.get("install_requires") ?? ""), "main"),
        ...extras.flatMap(([set, value]) => listed(linesOf(value), "extra", set)),
      ];
    }
    case "setup.py":
      return setupPyRequirements(text).flatMap(({ kind, set, texts }) => listed(texts, kind, set));
    case "tox.ini": {
      // Substitutions, factors and options mean something only to tox.
      const isPlain = (line: string) => !/^-|[{:]/.test(line);
      return listed(linesOf(parseIni(text).get("testenv")?.get("deps") ?? "").filter(isPlain), "tool", "test");
    }
    default:
      return listed(
        linesOf(text).filter((line) => !isIndexOption(line)),
        "main",
      );
  }
}

/** A folder's pyproject.toml; empty where it has none that parses. */
export const pyprojectIn = (listing: Listing, folder: string): JsonObject =>
  parseToml(listing.texts.get(join(folder, "pyproject.toml")) ?? "") ?? {};

/** The lines of a requirements file, without comments or hashes. */
export const linesOf = (text: string): string[] =>
  text
    .replace(/\\\r?\n/g, " ")
    .split("\n")
    .map((line) => line.replace(/(^|\s)#.*|\s--hash[= ]\S+/g, "").trim())
    .filter(Boolean);

/** Whether a line of a requirements file tells pip where or how to look, and not what to install. */
export const isIndexOption = (line: string): boolean => /^-(?![erc]|-(editable|requirement|constraint)\b)/.test(line);

/** A distribution's, extra's or group's name as Python's packaging compares it. */
export const normalised = (name: string): string => name.toLowerCase().replace(/[-_.]+/g, "-");

function inPyproject(toml: JsonObject): Declaration[] {
  const groups = new Map(entriesAt(toml, "dependency-groups").map(([name, list]) => [normalised(name), list]));
  const poetry = at(toml, "tool.poetry");
  return [
    ...listed(stringsIn(at(toml, "project.dependencies")), "main"),
    ...entriesAt(toml, "project.optional-dependencies").flatMap(([set, list]) => listed(stringsIn(list), "extra", set)),
    ...[...groups.keys()].flatMap((set) => listed(withIncludes(groups, set), "group", set)),
    ...listed(stringsIn(at(toml, "tool.uv.dev-dependencies")), "tool", "dev"),
    ...entriesAt(toml, "tool.pdm.dev-dependencies").flatMap(([set, list]) => listed(stringsIn(list), "tool", set)),
    ...entriesAt(toml, "tool.hatch.envs").flatMap(([set, env]) =>
      ["dependencies", "extra-dependencies"].flatMap((key) => listed(stringsIn(at(env, key)), "tool", set)),
    ),
    ...tabled(poetry, "dependencies", "main"),
    ...tabled(poetry, "dev-dependencies", "tool", "dev"),
    ...entriesAt(poetry, "group").flatMap(([set, group]) => tabled(group, "dependencies", "group", set)),
  ];
}

function withIncludes(groups: ReadonlyMap<string, unknown>, first: string): string[] {
  const reached = new Set([first]);
  // A set's iterator also visits what is added on the way, and a cycle adds nothing.
  for (const name of reached) {
    for (const entry of listOf(groups.get(name)).filter(isObject))
      reached.add(normalised(textOf(entry["include-group"])));
  }
  return [...reached].flatMap((name) => stringsIn(groups.get(name)));
}

const listed = (texts: readonly string[], kind: Declaration["kind"], set = ""): Declaration[] =>
  texts.map((text) => ({ name: nameIn(text), text, kind, set }));

const tabled = (table: unknown, key: string, kind: Declaration["kind"], set = ""): Declaration[] =>
  entriesAt(table, key)
    .filter(([name]) => name !== "python")
    .map(([name, value]) => ({ name: normalised(name), text: textOf(value) || canonical(value), kind, set }));

function nameIn(text: string): string {
  const found =
    /[#&]egg=([\w.-]+)/.exec(text) ?? /([\w.]+)-\d[^/]*\.(?:whl|tar\.gz|zip)$/.exec(text.includes("@") ? "" : text);
  const name = (found ?? /^\s*([a-z\d][\w.-]*)\s*(?:$|[[(<>=!~;@])/i.exec(text))?.[1];
  return name === undefined ? text : normalised(name);
}
