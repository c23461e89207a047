import picomatch from "picomatch";
import { expect, test } from "vitest";
import { detectProfile } from "../src/index.js";
import type { NewTest } from "../src/profile.js";
import { contextOf, type Files, listingOf, profileOf } from "./project.js";

const { toolchain, testFiles, configFiles, manifests } = profileOf("pytest");
const empty = (paths: string): Files => Object.fromEntries(paths.split(" ").map((path) => [path, ""]));
const needing = (names: string, more = "") => `[project]\nname = "app"\ndependencies = [${names}]\n${more}`;
const SUITE = empty("pytest.ini tests/test_a.py");
const NODE = { "package.json": { scripts: { test: "node --test" } }, "a.test.js": "" };

test.each<[string, Files, string | undefined]>([
  ["pytest.ini", empty("pytest.ini"), "pytest"],
  ["pyproject.toml", { "pyproject.toml": "[tool.pytest.ini_options]\n" }, "pytest"],
  ["setup.cfg", { "setup.cfg": "[tool:pytest]\n" }, "pytest"],
  ["tox.ini", { "tox.ini": "[testenv]\ndeps =\n  pytest\n" }, "pytest"],
  ["conftest.py", empty("tests/conftest.py"), "pytest"],
  ["requirements", { "requirements/dev.txt": "-r x.txt\n", "requirements/x.txt": "PyTest==8 # runs\n" }, "pytest"],
  ["test files", empty("tests/test_a.py"), "pytest"],
  ["a stray package.json", { ...SUITE, "package.json": { devDependencies: { vitest: "4" } } }, "pytest"],
  ["stray Python", { ...NODE, "requirements.txt": "mkdocs\n", ...empty("tools/test_a.py") }, "node-test"],
  ["Python in a folder of its own", { ...NODE, ...empty("api/pytest.ini api/tests/test_a.py") }, "node-test"],
  ["only a project further down", empty("api/pytest.ini api/tests/test_a.py"), undefined],
  ["Django's own runner", empty("manage.py requirements.txt shop/test_a.py"), "django"],
  ["two suites", { ...SUITE, ...NODE }, undefined],
])("detection by %s", (_, files, id) => {
  const detection = detectProfile(listingOf(files));
  expect(detection.ok ? detection.profile.id : undefined).toBe(id);
});

test.each<[string, Files, string[]]>([
  ["nothing", { "pyproject.toml": needing("", "[build-system]\n"), "requirements.txt": "# none\n" }, []],
  [
    "an application that names its own extra",
    { "pyproject.toml": needing('"a"', 'optional-dependencies = { dev = ["App[x]"], x = ["b"], y = ["c"] }') },
    ["venv .venv", "install -- a b pytest"],
  ],
  [
    "pytest in an extra of its own",
    { "setup.py": "setup()", "setup.cfg": "[options.extras_require]\nci =\n  pytest\n" },
    ["venv .venv", "install -e .[ci]"],
  ],
  [
    "a setup.py that computes them",
    { "setup.py": 'setup(install_requires=read(), extras_require={"test": read()})' },
    ["venv .venv", "install -e .[test] -- pytest"],
  ],
  [
    "requirements files",
    { "dev-requirements.txt": "pytest\n", "requirements.txt": "a\n", "requirements-docs.txt": "b\n" },
    ["venv .venv", "install -r requirements.txt", "install -r dev-requirements.txt"],
  ],
  [
    "Poetry",
    { "pyproject.toml": '[tool.poetry.group.test.dependencies]\npytest = "*"\n', "requirements.txt": "a\n" },
    ["poetry install --compile --with=test"],
  ],
  ["Pipenv", { Pipfile: '[dev-packages]\npytest = "*"\n', "Pipfile.lock": "" }, ["pipenv install --dev --deploy"]],
])("set-up installs what is declared by %s", (_, files, commands) => {
  const lines = toolchain.setup(contextOf(files)).map(({ argv }) => argv.join(" ").replace(/.* -m (pip )?/, ""));
  expect(lines).toEqual(commands);
});

test("a gate is a checker that the project both configures and installs", () => {
  const gates = (names: string, more: string, files: Files = {}) =>
    toolchain
      .gates(contextOf({ "pyproject.toml": needing(names, more), ...files }))
      .map(({ argv }) => `${argv[0]} ${argv.at(-1)}`);
  expect(gates('"ruff", "mypy"', "")).toEqual([]);
  expect(gates('"a"', "[tool.ruff]\n[tool.mypy]")).toEqual([]);
  expect(gates('"ruff", "mypy"', "[tool.ruff]\n[tool.mypy]", empty("src/a.py"))).toEqual([
    ".venv/bin/ruff .",
    ".venv/bin/mypy src",
  ]);
  expect(gates('"mypy"', "", { "mypy.ini": "[mypy]\nfiles = a\n" })).toEqual([".venv/bin/mypy --no-pretty"]);
});

test("tests, hooks, shadows and configuration are frozen, and source is not", () => {
  const isFrozen = picomatch([...testFiles, ...configFiles], { dot: true });
  const frozen =
    "test_a.py x/a_test.py tests/data/a.json x/y/conftest.py src/sitecustomize.py usercustomize/__init__.py a.pth " +
    "pytest.py src/_pytest/main.py a.pyc x.dist-info/entry_points.txt x/pytest.toml tox.ini .ruff.toml mypy.ini " +
    "pyrightconfig.json .flake8 .coveragerc uv.toml";
  const free = "src/a.py src/latest.py app/plugins/pytest.py app/testing.py pyproject.toml requirements-test.txt";
  expect(`${frozen} ${free}`.split(" ").filter((path) => isFrozen(path))).toEqual(frozen.split(" "));
  const declaring = ["a/pyproject.toml", "setup.cfg", "dev-requirements.txt", "requirements/a.txt", "Pipfile"];
  expect(declaring.filter((path) => picomatch([...manifests])(path))).toEqual(declaring);
});

const SETUP_PY = 'from setuptools import setup\nsetup(\n    name="app",\n)\n';

test.each<[string, string, string, string[], string[]]>([
  ["pyproject.toml", needing(""), needing('"A_b>=1", "pytest==9"'), ["a-b", "pytest"], []],
  ["pyproject.toml", "", "[tool.pytest.ini_options]\n[tool.ruff.lint]\n[tool.x]", [], ["tool.pytest", "tool.ruff"]],
  ["pyproject.toml", "", '[project.entry-points.pytest11]\na = "a"', [], ["project.entry-points.pytest11"]],
  ["pyproject.toml", "", '[tool.uv.sources]\npytest = { path = "x" }', ["pytest"], ["source of pytest"]],
  ["pyproject.toml", "", needing('"pytest @ file:///x"'), ["pytest"], ["source of pytest"]],
  [
    "setup.cfg",
    "",
    "[options]\ninstall_requires =\n  a\n[tool:pytest]\n[mypy-a.*]",
    ["a"],
    ["[tool:pytest]", "[mypy-a.*]"],
  ],
  ["setup.cfg", "", "[options.entry_points]\npytest11 =\n  a = a", [], ["[options.entry_points] pytest11"]],
  ["requirements.txt", "", "--find-links x\na==1 \\\n  --hash=sha256:0\n", ["a"], ["pip's options"]],
  ["setup.py", SETUP_PY, SETUP_PY.replace(",\n", ',\n    install_requires=["a"],\n'), ["a"], []],
  ["setup.py", SETUP_PY, `${SETUP_PY}import os\n`, [], ["the code of setup.py"]],
  ["app/setup.py", "", "def setup(): pass\n", [], []],
])("in %s, dependencies are told from settings (%#)", (path, before, after, dependencies, guarded) => {
  const old = toolchain.readManifest(path, before)!;
  const now = toolchain.readManifest(path, after)!;
  expect(Object.keys(now.dependencies)).toEqual(dependencies);
  expect(Object.keys(now.guarded).filter((key) => now.guarded[key] !== old.guarded[key])).toEqual(guarded);
});

test("a change to settings alone leaves the rest of a manifest equal, and broken TOML is no manifest", () => {
  const rest = (text: string) => toolchain.readManifest("pyproject.toml", text)?.rest;
  expect(rest(needing('"a"', "[tool.pytest]\naddopts = ['-x']"))).toBe(rest(needing('"a"')));
  expect(rest("[project")).toBeUndefined();
});

test.each([
  ["tests/a.test.js", /not a Python file/],
  ["tests/a.py", /only files named test_\*\.py/],
  ["tests/test_a.b.py", /dot/],
  ["tests/test_[a].py", /bracket/],
  ["tests/unit/test_a.py", /both .* and tests\/test_a\.py/],
])("%s cannot be a target", (target, problem) => {
  expect(toolchain.targetProblem(contextOf(SUITE), target)).toMatch(problem);
});

test.each<[Files, Partial<NewTest>, string]>([
  [{}, {}, "tests/test_parse_dates.py"],
  [{}, { kind: "integration-test" }, "tests/test_parse_dates_integration.py"],
  [{ "pytest.ini": "[pytest]\ntestpaths = qa\npython_files = check_*.py" }, {}, "qa/check_parse_dates.py"],
  [empty("test/a_test.py test/fixtures/test_x.py test/fixtures/test_y.py"), {}, "test/parse_dates_test.py"],
  [empty("tests/e2e/test_parse_dates.py tests/unit/test_a.py"), {}, "tests/unit/test_parse_dates_2.py"],
  [
    empty("tests/e2e/test_b.py tests/test_a.py"),
    { kind: "integration-test" },
    "tests/e2e/test_parse_dates_integration.py",
  ],
  [empty("a/tests/test_a.py b/tests/test_b.py"), { near: ["b/dates.py"] }, "b/tests/test_parse_dates.py"],
  [{ "pytest.ini": "[pytest]\npython_files = tests.py" }, {}, "tests/parse_dates/tests.py"],
])("a new test follows the repository (%#)", (files, more, path) => {
  const context = contextOf(files);
  expect(toolchain.targetFor?.(context, { name: "parse-dates", kind: "unit-test", near: [], ...more })).toBe(path);
  expect(toolchain.targetProblem(context, path)).toBeUndefined();
});
