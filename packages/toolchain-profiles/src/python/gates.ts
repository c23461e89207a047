import { at, entriesAt } from "../parsed-data.js";
import type { Gate, ProjectContext } from "../profile.js";
import { isInside, join, relative, upwards } from "../repo-path.js";
import { environmentOf, membersOf } from "./install/environment.js";
import { pyprojectIn } from "./manifests/declarations.js";
import { parseIni } from "./manifests/ini.js";

/** The linters and type checkers that the project, or a member of its workspace, both configures and installs. */
export function gates(context: ProjectContext): Gate[] {
  const { listing, root } = context;
  const environment = environmentOf(listing, root);
  const members = membersOf(listing, environment.top).filter((folder) => folder !== root && isInside(root, folder));
  return [root, ...members].flatMap((folder) =>
    CHECKERS.flatMap(({ name, program, argumentsIn, coversMembers }) => {
      const args = environment.has(program) ? argumentsIn({ ...context, root: folder }) : undefined;
      if (!args || (folder !== root && coversMembers && argumentsIn(context))) return [];
      const argv = [relative(folder, join(environment.top, ".venv/bin", program)), ...args];
      return [{ name: folder === root ? name : `${name} (${folder})`, argv, cwd: folder }];
    }),
  );
}

interface Checker {
  readonly name: string;
  readonly program: string;
  /** Undefined where it is not configured. */
  readonly argumentsIn: (context: ProjectContext) => string[] | undefined;
  /** Run at the top, it takes in every member. */
  readonly coversMembers?: boolean;
}

const CHECKERS: readonly Checker[] = [
  { name: "lint", program: "ruff", argumentsIn: ruffArguments, coversMembers: true },
  { name: "format", program: "ruff", argumentsIn: ruffFormatArguments, coversMembers: true },
  { name: "flake8", program: "flake8", argumentsIn: flake8Arguments, coversMembers: true },
  { name: "black", program: "black", argumentsIn: blackArguments, coversMembers: true },
  { name: "typecheck", program: "mypy", argumentsIn: mypyArguments },
];

function ruffFormatArguments({ listing, root }: ProjectContext): string[] | undefined {
  const isUsed =
    at(pyprojectIn(listing, root), "tool.ruff.format") !== undefined ||
    /id:\s*ruff-format/.test(listing.texts.get(join(root, ".pre-commit-config.yaml")) ?? "");
  return isUsed ? ["format", "--check", "."] : undefined;
}

function flake8Arguments({ listing, root }: ProjectContext): string[] | undefined {
  const isConfigured =
    listing.files.includes(join(root, ".flake8")) ||
    ["setup.cfg", "tox.ini"].some((name) => parseIni(listing.texts.get(join(root, name)) ?? "").has("flake8"));
  return isConfigured ? ["--extend-exclude=.venv"] : undefined;
}

function blackArguments({ listing, root }: ProjectContext): string[] | undefined {
  return at(pyprojectIn(listing, root), "tool.black") === undefined ? undefined : ["--check", "."];
}

function ruffArguments({ listing, root }: ProjectContext): string[] | undefined {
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

function mypyArguments({ listing, root }: ProjectContext): string[] | undefined {
  const section = (name: string) => parseIni(listing.texts.get(join(root, name)) ?? "").get("mypy");
  const pyproject = pyprojectIn(listing, root);
  const table = at(pyproject, "tool.mypy") === undefined ? undefined : new Map(entriesAt(pyproject, "tool.mypy"));
  const settings = section("mypy.ini") ?? section(".mypy.ini") ?? table ?? section("setup.cfg");
  if (!settings) return undefined;
  if (["files", "packages", "modules"].some((key) => settings.has(key))) return ["--no-pretty"];
  const hasSrc = listing.files.some((file) => isInside(join(root, "src"), file) && file.endsWith(".py"));
  return ["--no-pretty", hasSrc ? "src" : "."];
}
