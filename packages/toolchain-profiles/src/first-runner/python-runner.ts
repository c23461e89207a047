import type { Listing } from "../listing.js";
import { environmentOf } from "../python/install/environment.js";
import { at } from "../python/manifests/toml.js";
import { sourcesOf } from "../python/sources.js";
import { join } from "../repo-path.js";
import type { FirstRunner } from "./first-runner.js";

/** pytest, declared where the project's package manager looks for it, and told where the code is. */
export function pythonRunner(listing: Listing, root: string): FirstRunner | undefined {
  const sources = sourcesOf(listing, root);
  // Django has a runner of its own.
  if (sources.length === 0 || sources.includes(join(root, "manage.py"))) return undefined;
  const [name, edit] = declaration(listing, root);
  const file = join(root, name);
  const old = listing.texts.get(file);
  // A link, or a file that is not UTF-8, would not survive being written back.
  if (old === undefined ? listing.files.includes(file) : old.includes("\uFFFD")) return undefined;
  const declared = old?.includes("\r\n")
    ? edit(old.replaceAll("\r\n", "\n")).replaceAll("\n", "\r\n")
    : edit(old ?? "");
  const edited = { files: [...new Set([...listing.files, file])], texts: new Map(listing.texts).set(file, declared) };
  // A manifest can be written in ways that these edits do not foresee, so the result is read back.
  if (!environmentOf(edited, root).has("pytest")) return undefined;

  const src = join(root, "src");
  const hasSrc = sources.some((each) => each.startsWith(`${src}/`)) && !sources.includes(`${src}/__init__.py`);
  const config = `[pytest]\npythonpath = ${hasSrc ? "src ." : "."}\n`;
  return { profile: "pytest", name: "pytest", files: { [file]: declared, [join(root, "pytest.ini")]: config } };
}

function declaration(listing: Listing, root: string): [file: string, edit: (text: string) => string] {
  const { manager, pyproject } = environmentOf(listing, root);
  if (manager === "pipenv") return ["Pipfile", (text) => addToTable(text, "dev-packages", 'pytest = "*"')];
  if (manager === "poetry" || at(pyproject, "tool.poetry") !== undefined)
    return ["pyproject.toml", (text) => addToTable(text, "tool.poetry.group.dev.dependencies", 'pytest = "*"')];
  if (at(pyproject, "dependency-groups.dev") !== undefined) return ["pyproject.toml", addToDevGroup];
  if (at(pyproject, "project") !== undefined)
    return ["pyproject.toml", (text) => addToTable(text, "dependency-groups", 'dev = ["pytest"]')];
  return ["requirements-dev.txt", (text) => `${ended(text)}pytest\n`];
}

const ended = (text: string): string => (text === "" || text.endsWith("\n") ? text : `${text}\n`);

function addToTable(text: string, table: string, line: string): string {
  const lines = text.split("\n");
  const header = lines.findIndex((each) => each.trim().startsWith(`[${table}]`));
  if (header < 0) return `${ended(text)}\n[${table}]\n${line}\n`;
  return [...lines.slice(0, header + 1), line, ...lines.slice(header + 1)].join("\n");
}

const addToDevGroup = (text: string): string =>
  text.replace(
    /(^\[dependency-groups\][^]*?^dev *= *\[)(\n[ \t]+)?/m,
    (_, start: string, gap: string | undefined) => `${start}${gap ?? ""}"pytest",${gap ?? " "}`,
  );
