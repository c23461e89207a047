import type { Invocation, Place } from "../profile.js";
import { isInside, join, relative, upwards } from "../repo-path.js";
import { environmentOf } from "./install/environment.js";
import { parseIni } from "./manifests/ini.js";
import { at, entriesAt, pyprojectIn } from "./manifests/toml.js";

/** Ruff and mypy, each only if the project both configures it and installs it. */
export function gates(place: Place): (Invocation & { readonly name: string })[] {
  const environment = environmentOf(place.listing, place.root);
  const gate = (name: string, program: string, args: readonly string[] | undefined) => {
    const path = relative(place.root, join(environment.top, ".venv/bin", program));
    return args && environment.has(program) ? [{ name, argv: [path, ...args], cwd: place.root }] : [];
  };
  return [...gate("lint", "ruff", ruffArguments(place)), ...gate("typecheck", "mypy", mypyArguments(place))];
}

function ruffArguments({ listing, root }: Place): string[] | undefined {
  const isConfigured = upwards(root).some(
    (folder) =>
      ["ruff.toml", ".ruff.toml"].some((name) => listing.files.includes(join(folder, name))) ||
      at(pyprojectIn(listing, folder), "tool.ruff") !== undefined,
  );
  if (!isConfigured) return undefined;
  // A fix would pass a fault that is still in the commit, and .gitignore is not frozen.
  const strictly = ["--no-fix", "--no-fix-only", "--no-respect-gitignore", "--extend-exclude=.venv"];
  return ["check", ...strictly, "--output-format=concise", "."];
}

function mypyArguments({ listing, root }: Place): string[] | undefined {
  const section = (name: string) => parseIni(listing.texts.get(join(root, name)) ?? "").get("mypy");
  const pyproject = pyprojectIn(listing, root);
  const table = at(pyproject, "tool.mypy") === undefined ? undefined : new Map(entriesAt(pyproject, "tool.mypy"));
  const settings = section("mypy.ini") ?? section(".mypy.ini") ?? table ?? section("setup.cfg");
  if (!settings) return undefined;
  if (["files", "packages", "modules"].some((key) => settings.has(key))) return ["--no-pretty"];
  const hasSrc = listing.files.some((file) => isInside(join(root, "src"), file) && file.endsWith(".py"));
  return ["--no-pretty", hasSrc ? "src" : "."];
}
