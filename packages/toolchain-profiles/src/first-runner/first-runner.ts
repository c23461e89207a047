import { detectProfile } from "../detect-profile.js";
import { type Package, packageAt } from "../javascript/workspace/package-json.js";
import { packagesOf } from "../javascript/workspace/workspace.js";
import type { Listing } from "../listing.js";
import { at, parseObject } from "../parsed-data.js";
import { environmentOf } from "../python/install/environment.js";
import { sourcesOf } from "../python/sources.js";
import { isInside, join, relative } from "../repo-path.js";
import { setInJson } from "./set-in-json.js";

/** What gives a project that has no tests the usual runner of its stack. */
export interface FirstRunner {
  /** The id of the profile that fits once it is added. */
  readonly profile: string;
  /** The runner, as its users call it. */
  readonly name: string;
  /** The new text of each file that is added or changed, by its path from the repository's root. */
  readonly files: Readonly<Record<string, string>>;
}

/** The runners that could be added to the project at `root`, one for each of its languages. None if it has a runner or tests. */
export function firstRunners(listing: Listing, root: string): FirstRunner[] {
  const detection = detectProfile(listing, root);
  if (detection.ok || detection.candidates.length > 0 || testsIn(listing, root).length > 0) return [];
  return [javascriptRunner(listing, root), pythonRunner(listing, root)].filter((runner) => runner !== undefined);
}

const OTHER_MANIFEST = /^(pom\.xml|build\.gradle(\.kts)?|Gemfile|composer\.json|mix\.exs|manage\.py|.*\.(sln|csproj))$/;

/** The runner for a repository that is plainly one project: that of the language which most of its code is in. */
export function usualRunner(listing: Listing): FirstRunner | undefined {
  const runners = firstRunners(listing, "");
  if (runners.length === 0 || listing.files.some((file) => !file.includes("/") && OTHER_MANIFEST.test(file)))
    return undefined;
  const folders = new Set([...listing.texts.keys()].map((file) => join(file, "..")));
  if ([...folders].some((folder) => folder !== "" && detectProfile(listing, folder).ok)) return undefined;
  const code = codeIn(listing, "");
  return runners.find(({ profile }) => {
    const own = code.filter((file) => (profile === "pytest" ? /\.py$/ : /\.([cm]?[jt]sx?|vue|svelte)$/).test(file));
    return code.length === 0 || own.length * 2 > code.length;
  });
}

/** What `npm init` writes. */
const PLACEHOLDER = /^\s*(echo\s+["']?Error: no test specified["']?\s*&&\s*exit 1)?\s*$/;
const RUNNERS = ["mocha", "ava", "tap", "tape", "jasmine", "uvu", "karma", "qunit", "cypress", "@playwright/test"];
const NEEDS_COMPILING = /(?<!\.d)\.([cm]?tsx?|jsx|vue|svelte)$/;

/** Vitest for a package whose code Node cannot load as it is, and Node's own runner for any other. */
function javascriptRunner(listing: Listing, root: string): FirstRunner | undefined {
  const file = join(root, "package.json");
  const text = listing.texts.get(file);
  if (text === undefined || !parseObject(text) || packagesOf(listing, root).some(hasRunner)) return undefined;
  const isCompiled =
    listing.files.includes(join(root, "tsconfig.json")) ||
    codeIn(listing, root).some((each) => NEEDS_COMPILING.test(each));
  const scripted = setInJson(text, ["scripts", "test"], isCompiled ? "vitest run" : "node --test");
  if (scripted === undefined) return undefined;
  if (!isCompiled) return { profile: "node-test", name: "node --test", files: { [file]: scripted } };
  const installed = setInJson(scripted, ["devDependencies", "vitest"], vitestFor(packageAt(listing, root)));
  return installed === undefined ? undefined : { profile: "node-vitest", name: "Vitest", files: { [file]: installed } };
}

const hasRunner = ({ scripts, dependencies }: Package): boolean =>
  !PLACEHOLDER.test(scripts.get("test") ?? "") || RUNNERS.some((name) => dependencies.has(name));

/** npm refuses to install Vitest 4 beside a Vite before 6, or Node's types from before 20. */
function vitestFor({ dependencies }: Package): string {
  const isBefore = (name: string, major: number): boolean =>
    Number(/\d+/.exec(dependencies.get(name) ?? "")?.[0]) < major;
  return isBefore("vite", 6) || isBefore("@types/node", 20) ? "^3.2.4" : "^4.1.12";
}

/** pytest, declared where the project's package manager looks for it, and told where the code is. */
function pythonRunner(listing: Listing, root: string): FirstRunner | undefined {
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

const CODE = /\.([cm]?[jt]sx?|vue|svelte|py|go|rs|rb|php|java|kt|scala|cs|fs|c|cc|cpp|swift|dart|exs?|hs|lua|zig)$/;
const NOT_OWN = /(^|\/)(\.[^/]*|node_modules|vendor|venv|site-packages)\//;
const TEST_FOLDER = /(^|\/)(tests?|spec|__tests__|e2e|cypress)\//i;
const TEST_NAME = /(^|\/)(tests?|test[-_][^/]*|[^/]*[-_.](test|spec|cy)|[^/]*[a-z]Tests?)\.\w+$/;

/** A project's own source files, in any well-known language. */
const codeIn = ({ files }: Listing, root: string): string[] =>
  files.filter((file) => CODE.test(file) && isInside(root, file) && !NOT_OWN.test(relative(root, file)));

/** The files of a project that look like tests, whatever would run them. */
export const testsIn = (listing: Listing, root: string): string[] =>
  codeIn(listing, root).filter(
    (file) => (TEST_FOLDER.test(relative(root, file)) || TEST_NAME.test(file)) && !file.endsWith("__init__.py"),
  );
