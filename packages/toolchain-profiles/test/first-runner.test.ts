import { expect, test } from "vitest";
import { firstRunners, usualRunner } from "../src/first-runner/first-runner.js";
import { detectProfile, type Listing } from "../src/index.js";
import { wantsText } from "../src/registry.js";

type Files = Record<string, string>;

const listingOf = (files: Files): Listing => ({
  files: Object.keys(files),
  texts: new Map(Object.entries(files).filter(([file]) => wantsText(file))),
});

/** The files of the offer, which must leave a project that is detected and needs no other. */
function offered(files: Files) {
  const runner = usualRunner(listingOf(files))!;
  const after = listingOf({ ...files, ...runner.files });
  expect(detectProfile(after)).toMatchObject({ ok: true, profile: { id: runner.profile } });
  expect(usualRunner(after)).toBeUndefined();
  return runner.files;
}

test.each([
  [
    "npm's placeholder",
    '{\n  "scripts": {\n    "test": "echo \\"Error: no test specified\\" && exit 1"\n  }\n}\n',
    '{\n  "scripts": {\n    "test": "node --test"\n  }\n}\n',
  ],
  [
    "tabs, CRLF and a byte-order mark",
    '\uFEFF{\r\n\t"files": ["a",  "b"]\r\n}',
    '\uFEFF{\r\n\t"files": ["a",  "b"],\r\n\t"scripts": {\r\n\t\t"test": "node --test"\r\n\t}\r\n}',
  ],
  ["one line", '{"scripts":{"start":"node ."}}', '{"scripts":{"start":"node .","test":"node --test"}}'],
  ["no scripts", '{\n    "scripts": {}\n}', '{\n    "scripts": {\n        "test": "node --test"\n    }\n}'],
  ["nothing", "{}", '{"scripts":{"test":"node --test"}}'],
])("plain JavaScript gets node --test, and a package.json with %s keeps its layout", (_, before, after) => {
  expect(offered({ "package.json": before, "index.js": "", "index.d.ts": "" })).toEqual({ "package.json": after });
});

test.each([
  ["7.0.0", "^4.1.12"],
  ["^5.4.0", "^3.2.4"],
])("TypeScript with Vite %s gets Vitest %s, in sorted place", (vite, vitest) => {
  const manifest = (devDependencies: Files, more = {}) => JSON.stringify({ devDependencies, ...more }, null, 2);
  expect(offered({ "package.json": manifest({ vite, zod: "4" }), "src/a.ts": "" })).toEqual({
    "package.json": manifest({ vite, vitest, zod: "4" }, { scripts: { test: "vitest run" } }),
  });
});

const PROJECT = '[project]\nname = "app"\n';
const POETRY = '[tool.poetry]\nname = "app"\n';

test.each<[Files, Files]>([
  [{}, { "requirements-dev.txt": "pytest\n" }],
  [{ "requirements-dev.txt": "ruff\r\nmypy" }, { "requirements-dev.txt": "ruff\r\nmypy\r\npytest\r\n" }],
  [{ "pyproject.toml": PROJECT }, { "pyproject.toml": `${PROJECT}\n[dependency-groups]\ndev = ["pytest"]\n` }],
  [
    { "pyproject.toml": `${PROJECT}[dependency-groups]\ndev = [\n  "ruff",\n]\n`, "uv.lock": "" },
    { "pyproject.toml": `${PROJECT}[dependency-groups]\ndev = [\n  "pytest",\n  "ruff",\n]\n` },
  ],
  [
    { "pyproject.toml": POETRY },
    { "pyproject.toml": `${POETRY}\n[tool.poetry.group.dev.dependencies]\npytest = "*"\n` },
  ],
  [
    { Pipfile: '[dev-packages]\n\n[packages]\nflask = "*"\n' },
    { Pipfile: '[dev-packages]\npytest = "*"\n\n[packages]\nflask = "*"\n' },
  ],
])("Python with %j gets pytest where its manager looks", (files, edited) => {
  expect(offered({ "app.py": "", ...files })).toEqual({ ...edited, "pytest.ini": "[pytest]\npythonpath = .\n" });
});

test.each<[string, Files]>([
  ["a test script of its own", { "package.json": '{"scripts":{"test":"./check.sh"}}', "a.js": "" }],
  ["tests that nothing runs", { "package.json": "{}", "a.js": "", "spec/a.js": "" }],
  ["a runner that it does not use yet", { "package.json": '{"devDependencies":{"tape":"5"}}', "a.js": "" }],
  ["a broken package.json", { "package.json": "{", "a.js": "" }],
  ["another language's manifest", { "package.json": "{}", "a.js": "", "mix.exs": "" }],
  ["mostly another language", { "package.json": "{}", "a.js": "", "a.zig": "", "b.zig": "", "tool.py": "" }],
  ["a project in a folder", { "package.json": "{}", "api/go.mod": "module api\n" }],
  ["Django", { "manage.py": "", "app/views.py": "" }],
  ["only documents", { "README.md": "" }],
])("a repository with %s is offered nothing", (_, files) => {
  expect(usualRunner(listingOf(files))).toBeUndefined();
});

test("a folder that is named as a project gets its runner there", () => {
  const [runner] = firstRunners(listingOf({ "api/src/app/main.py": "", "web/a.test.js": "" }), "api");
  expect(runner?.files).toEqual({
    "api/requirements-dev.txt": "pytest\n",
    "api/pytest.ini": "[pytest]\npythonpath = src .\n",
  });
});
