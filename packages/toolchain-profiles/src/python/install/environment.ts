import type { Listing } from "../../listing.js";
import { at, entriesAt, type JsonObject, stringsIn, textOf } from "../../parsed-data.js";
import { fits, isInside, join, relative, upwards } from "../../repo-path.js";
import { type Declaration, declarationsIn, normalised, pyprojectIn } from "../manifests/declarations.js";
import { setupPyRequirements } from "../manifests/setup-py.js";

/** What a project's virtual environment is made from. */
export interface Environment {
  /** `none`: the project declares no dependencies, gets no environment, and uses the pytest on PATH. */
  readonly manager: "none" | "pip" | "uv" | "poetry" | "pipenv";
  /** The folder that holds .venv: the project's root, or the top of its uv workspace. */
  readonly top: string;
  readonly pyproject: JsonObject;
  readonly locked: boolean;
  /** Whether the project is a distribution, to be installed in editable mode. */
  readonly installable: boolean;
  /** Everything that pyproject.toml and its like declare, installed or not. */
  readonly declared: readonly Declaration[];
  /** What of that is installed: the main dependencies, and those for development. */
  readonly wanted: readonly Declaration[];
  readonly extras: readonly string[];
  /** The requirements files to install, from `top`. */
  readonly requirements: readonly string[];
  /** Whether a distribution is among those that are asked for by name. */
  readonly has: (name: string) => boolean;
}

const DEV = "dev|devel|develop|development|local|tests?|testing|lint|linting|types?|typing|typecheck|mypy";
const DEV_SET = new RegExp(`^(${DEV}|default|hatch-test)$`, "i");
const MAIN_FILE = /^requirements(\/(base|common|main))?\.txt$/;
const DEV_FILE = new RegExp(String.raw`^(requirements[-_./](${DEV})|(${DEV})[-_./]requirements)\.txt$`);
const ANY_FILE = /^(requirements\/[^/]+|[^/]*requirements[^/]*)\.txt$/;

const LOCKFILES = { uv: "uv.lock", poetry: "poetry.lock", pipenv: "Pipfile.lock" } as const;

/** Reads what the project at `root` installs, and with what. */
export function environmentOf(listing: Listing, root: string): Environment {
  const top = upwards(root).find((folder) => membersOf(listing, folder).includes(root)) ?? root;
  const exists = (name: string) => listing.files.includes(join(top, name));
  const read = (name: string) => declarationsIn(name, listing.texts.get(join(top, name)) ?? "");
  const pyproject = pyprojectIn(listing, top);
  const tool = toolOf(pyproject, exists);
  const members = membersOf(listing, top).map((folder) => join(relative(top, folder), "pyproject.toml"));
  const isLocked = tool !== "pip" && exists(LOCKFILES[tool]);
  const manifests =
    tool === "pipenv" ? ["Pipfile"] : ["pyproject.toml", "setup.cfg", "setup.py", ...(isLocked ? members : [])];
  const own = manifests.flatMap(read);

  const setupPy = listing.texts.get(join(top, "setup.py")) ?? "";
  const isComputed =
    stringsIn(at(pyproject, "project.dynamic")).some((field) => field.endsWith("dependencies")) ||
    /\b(install_requires|extras_require)\s*=(?!\s*(\[\s*\]|\{\s*\}))/.test(setupPy);
  // A manager that has dependencies of its own takes no others: a requirements file beside it is an export.
  const isManaged = (own.length > 0 || isComputed || members.length > 0) && (tool === "uv" ? isLocked : tool !== "pip");
  const declared = isManaged ? own : [...own, ...read("tox.ini")];
  const wanted = forDevelopment(declared);
  const requirements = isManaged ? [] : requirementsFiles(listing, top, read);
  const names = new Set(
    [...wanted, ...requirements.flatMap((file) => withIncluded(file, read))].map(({ name }) => name),
  );
  const computedExtras = [
    ...setupPyRequirements(setupPy).flatMap(({ kind, set }) => (kind === "extra" ? [set] : [])),
    ...["tool.setuptools.dynamic.optional-dependencies", "tool.poetry.extras"].flatMap((path) =>
      entriesAt(pyproject, path).map(([set]) => set),
    ),
  ];
  const isEmpty = names.size === 0 && !isComputed && members.length === 0;
  return {
    manager: isEmpty ? "none" : isManaged || tool === "uv" ? tool : "pip",
    top,
    pyproject,
    locked: isManaged && isLocked,
    installable: isInstallable(pyproject, setupPy),
    declared,
    wanted,
    extras: [...new Set([...setsOf(wanted, "extra"), ...computedExtras.filter((set) => DEV_SET.test(set))])],
    requirements,
    has: (name) => names.has(name),
  };
}

/** The names of the extras, groups or lists that some declarations are in. */
export const setsOf = (declarations: readonly Declaration[], kind: Declaration["kind"]): string[] => [
  ...new Set(declarations.filter((each) => each.kind === kind).map(({ set }) => set)),
];

/** The folders of the uv workspace whose top is this folder. */
export function membersOf(listing: Listing, top: string): string[] {
  const workspace = at(pyprojectIn(listing, top), "tool.uv.workspace");
  const [included = [], excluded = []] = ["members", "exclude"].map((key) =>
    stringsIn(at(workspace, key)).map((glob) => fits(join(glob))),
  );
  const among = (globs: typeof included, folder: string) => globs.some((matches) => matches(relative(top, folder)));
  return [...listing.texts.keys()]
    .filter((file) => file.endsWith("/pyproject.toml") && isInside(top, file))
    .map((file) => join(file, ".."))
    .filter((folder) => folder !== top && among(included, folder) && !among(excluded, folder));
}

/** The project's own normalised name. */
export const nameOf = ({ pyproject }: Environment): string => normalised(textOf(at(pyproject, "project.name")));

function toolOf(pyproject: JsonObject, exists: (name: string) => boolean): "pip" | keyof typeof LOCKFILES {
  if (exists(LOCKFILES.uv)) return "uv";
  if (exists(LOCKFILES.poetry)) return "poetry";
  if (at(pyproject, "tool.uv") !== undefined) return "uv";
  if (at(pyproject, "tool.poetry") !== undefined) return "poetry";
  return exists("Pipfile") ? "pipenv" : "pip";
}

/** The sets with the usual names and, if pytest is in none of them, the first that it is in. */
function forDevelopment(declared: readonly Declaration[]): Declaration[] {
  const isUsual = ({ kind, set }: Declaration) => kind === "main" || DEV_SET.test(set);
  const runners = declared.filter(({ name }) => name === "pytest");
  const other = runners.some(isUsual) ? undefined : runners[0];
  return declared.filter((each) => isUsual(each) || (each.kind === other?.kind && each.set === other.set));
}

type Reader = (name: string) => Declaration[];

function requirementsFiles(listing: Listing, top: string, read: Reader): string[] {
  const files = [...listing.texts.keys()]
    .filter((file) => file.endsWith(".txt") && isInside(top, file))
    .map((file) => relative(top, file))
    .filter((file) => read(file).length > 0)
    .sort();
  const usual = [MAIN_FILE, DEV_FILE].flatMap((pattern) => files.filter((file) => pattern.test(file)));
  const hasPytest = (file: string) => withIncluded(file, read).some(({ name }) => name === "pytest");
  const other = usual.some(hasPytest) ? undefined : files.find((file) => ANY_FILE.test(file) && hasPytest(file));
  return other === undefined ? usual : [...usual, other];
}

function withIncluded(first: string, read: Reader): Declaration[] {
  const files = new Set([first]);
  for (const file of files) {
    for (const { text } of read(file)) {
      const included = /^(?:-r|--requirement)[\s=]*(.+)/.exec(text)?.[1];
      if (included !== undefined) files.add(join(file, "..", included));
    }
  }
  return [...files].flatMap(read);
}

/** With only a [project] table, an application lists its dependencies; setuptools would often refuse to build it. */
function isInstallable(pyproject: JsonObject, setupPy: string): boolean {
  const says = ["tool.uv.package", "tool.poetry.package-mode"].map((path) => at(pyproject, path));
  if (says.includes(false)) return false;
  const marks = ["build-system", "tool.setuptools", "project.scripts", "project.entry-points", "project.dynamic"];
  return says.includes(true) || /\bsetup\(/.test(setupPy) || marks.some((path) => at(pyproject, path) !== undefined);
}
