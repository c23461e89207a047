import { at } from "../../parsed-data.js";
import type { Invocation, ProjectContext } from "../../profile.js";
import { join } from "../../repo-path.js";
import { wrapped } from "../../shell.js";
import { type Declaration, normalised } from "../manifests/declarations.js";
import { UV_CACHE } from "../paths.js";
import { type Environment, environmentOf, nameOf, setsOf } from "./environment.js";

type Argv = readonly string[];

/**
 * An agent's own `uv add` hard-links files of uv's usual cache into its .venv, so that an edit there is an edit of the
 * cache. Brunch therefore copies, and from a cache of its own. Only a shell can name a folder under the user's home.
 */
const WITH_OWN_CACHE = `UV_CACHE_DIR="$HOME/${UV_CACHE}" exec "$@"`;
const UV_PIP = ["uv", "pip", "install", "--python=.venv"];
// With -I, a venv.py or pip.py in the project is not taken for the real one.
const PIP = [".venv/bin/python", "-I", "-m", "pip", "install"];

const ENV: Readonly<Record<Environment["manager"], Readonly<Record<string, string>>>> = {
  none: {},
  pip: {},
  // Tests write no bytecode, so without the second every run would compile every dependency.
  uv: { UV_LINK_MODE: "copy", UV_COMPILE_BYTECODE: "1" },
  poetry: { POETRY_VIRTUALENVS_CREATE: "true", POETRY_VIRTUALENVS_IN_PROJECT: "true", POETRY_NO_INTERACTION: "1" },
  pipenv: { PIPENV_VENV_IN_PROJECT: "1", PIPENV_IGNORE_VIRTUALENVS: "1", PIPENV_NOSPIN: "1" },
};

/** Makes .venv, with the project in editable mode, its dependencies, and those of these distributions that it does not declare. */
export function setupWith(needed: readonly string[], { listing, root }: ProjectContext): Invocation[] {
  const environment = environmentOf(listing, root);
  const runner = needed.filter((name) => !environment.has(name));
  return commandsFor(environment, runner).map((argv) => invoke(environment, argv));
}

/** Builds the project alone again, where that compiles extensions or writes a file of its version. */
export function regenerate({ listing, root }: ProjectContext): Invocation[] {
  const environment = environmentOf(listing, root);
  const { manager, installable, pyproject, top } = environment;
  const writesFiles =
    ["tool.setuptools_scm", "tool.hatch.build.hooks", "tool.maturin"].some(
      (path) => at(pyproject, path) !== undefined,
    ) || /\b(ext_modules|use_scm_version)\b/.test(listing.texts.get(join(top, "setup.py")) ?? "");
  if (manager === "none" || !installable || !writesFiles) return [];
  const installer = manager === "uv" ? [...UV_PIP, "--reinstall"] : PIP;
  return [invoke(environment, [...installer, "--no-deps", "-e", "."])];
}

/** Brings the lockfile into line with the manifests. A project that keeps none is not given one. */
export function relock({ listing, root }: ProjectContext): Invocation[] {
  const environment = environmentOf(listing, root);
  const { manager, locked } = environment;
  return locked ? [invoke(environment, [manager, "lock"])] : [];
}

function commandsFor(environment: Environment, runner: Argv): Argv[] {
  const { manager, locked, wanted, extras, pyproject } = environment;
  const groups = setsOf(wanted, "group");
  switch (manager) {
    case "none":
      return [];
    case "pip":
      return [
        ["python3", "-I", "-m", "venv", ".venv"],
        ...fromFiles(PIP, environment),
        ...install(PIP, editable(environment), [...byName(environment), ...runner]),
      ];
    case "uv": {
      const sets = [...flags("--extra", extras), ...flags("--group", groups)];
      if (locked) return [["uv", "sync", "--locked", "--all-packages", ...sets], ...install(UV_PIP, [], runner)];
      // `uv sync` would write a lockfile. Named as a file, pyproject.toml keeps its [tool.uv.sources].
      const project =
        at(pyproject, "project") === undefined ? flags("--group", groups) : ["-r", "pyproject.toml", ...sets];
      const others = wanted.filter(({ kind }) => kind === "tool").map(({ text }) => text);
      return [
        ["uv", "venv", ".venv"],
        ...fromFiles(UV_PIP, environment),
        ...install(UV_PIP, [...project, ...editable(environment)], [...others, ...runner]),
      ];
    }
    case "poetry":
      return [
        ["poetry", "install", "--compile", ...flags("--extras", extras), ...flags("--with", groups)],
        ...install(PIP, [], runner),
      ];
    case "pipenv":
      return [["pipenv", "install", "--dev", locked ? "--deploy" : "--skip-lock"], ...install(PIP, [], runner)];
  }
}

/** One command for each file: in a command that sees one hash, pip wants them for everything. */
const fromFiles = (installer: Argv, { requirements }: Environment): Argv[] =>
  requirements.map((file) => [...installer, "-r", file]);

const install = (installer: Argv, options: Argv, names: Argv): Argv[] =>
  options.length + names.length === 0
    ? []
    : [[...installer, ...options, ...(names.length > 0 ? ["--", ...names] : [])]];

const editable = ({ installable, extras }: Environment): Argv =>
  installable ? ["-e", extras.length > 0 ? `.[${extras.join(",")}]` : "."] : [];

const flags = (flag: string, values: readonly string[]): Argv => values.map((value) => `${flag}=${value}`);

/** What installing the project does not bring. Groups are spelled out, as pip knows them only from 25.1. */
function byName(environment: Environment): string[] {
  const { installable, wanted, declared } = environment;
  const isOption = ({ text }: Declaration) => text.startsWith("-");
  if (installable) {
    return wanted.filter((each) => /^(group|tool)$/.test(each.kind) && !isOption(each)).map(({ text }) => text);
  }
  // A project may name itself to pull in its extras. Passed on, that would fetch whatever has its name on the index.
  const isSelf = ({ name }: Declaration) => name === nameOf(environment);
  const reached = new Set(wanted);
  for (const each of reached) {
    const sets = isSelf(each) ? (/\[(.*?)\]/.exec(each.text)?.[1]?.split(",") ?? []) : [];
    for (const other of declared) {
      if (other.kind === "extra" && sets.some((set) => normalised(set.trim()) === normalised(other.set)))
        reached.add(other);
    }
  }
  return [...new Set([...reached].filter((each) => !isSelf(each) && !isOption(each)).map(({ text }) => text))];
}

function invoke({ manager, top }: Environment, argv: Argv): Invocation {
  // A build that imports the project would leave bytecode, and anything left behind means installing again.
  const env = { PYTHONDONTWRITEBYTECODE: "1", PIP_DISABLE_PIP_VERSION_CHECK: "1", PIP_NO_INPUT: "1", ...ENV[manager] };
  const invocation = { argv, cwd: top, env };
  return manager === "uv" ? wrapped(WITH_OWN_CACHE, invocation) : invocation;
}
