import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import * as Either from "effect/Either";
import { describe, expect, test } from "vitest";
import { scratchFolder, writeFiles } from "../../../tools/testing/scratch-folder.js";
import { scratchRepository } from "../../../tools/testing/scratch-repository.js";
import { doctor, init } from "../src/index.js";
import { defaultSettings, readSettings } from "../src/settings/read-settings.js";
import { settingsSchema } from "../src/settings/settings-schema.js";

type Files = Record<string, string>;

const npm = (scripts: Files, devDependencies: Files = {}): Files => ({
  "package.json": JSON.stringify({ name: "app", scripts, devDependencies }),
  "package-lock.json": "{}",
});
const under = (folder: string, files: Files): Files =>
  Object.fromEntries(Object.entries(files).map(([file, text]) => [`${folder}/${file}`, text]));

const VITEST = npm({ test: "vitest run", lint: "eslint ." }, { vitest: "4", eslint: "9" });
const PYTEST = { "pyproject.toml": '[project]\nname = "app"\ndependencies = ["pytest", "ruff"]\n[tool.ruff]\n' };
const GO = { "go.mod": "module example.com/app\n\ngo 1.22\n", "app_test.go": "package app\n" };
const CARGO = {
  "Cargo.toml": '[package]\nname = "app"\nversion = "0.1.0"\n',
  "src/lib.rs": "",
  "tests/app.rs": "",
  "rustfmt.toml": "",
};

async function initialised(files: Files, ignored: Files = {}) {
  const repo = scratchRepository(files);
  writeFiles(repo.dir, ignored);
  const options = { dir: repo.dir, env: repo.env };
  const result = await init(options);
  const text = readFileSync(result.file, "utf8");
  const settingsOf = (yaml: string) => {
    writeFileSync(result.file, yaml);
    return Either.getOrThrowWith(
      readSettings({ root: repo.dir, program: { env: repo.env } }),
      (findings) => new Error(`${JSON.stringify(findings)}\n${yaml}`),
    );
  };
  return { repo, options, result, text, settingsOf };
}

const uncommented = (text: string): string => text.replace(/^# /gm, "");
const examplesIn = (text: string): string[] => (text.match(/^# \w.*\n(# {3}.*\n)*/gm) ?? []).map(uncommented);
const example = (text: string, key: string): string => examplesIn(text).find((each) => each.startsWith(`${key}:`))!;
const prose = (text: string): string => text.replace(/\n## +/g, " ");

describe.each([
  ["node-test", npm({ test: "node --test" }), [["", "node-test"]]],
  ["Vitest", VITEST, [["", "node-vitest"]]],
  ["pytest", PYTEST, [["", "pytest"]]],
  ["Go", GO, [["", "go"]]],
  ["Cargo", CARGO, [["", "cargo"]]],
  [
    "two services",
    { ...under("api", PYTEST), ...under("web", VITEST) },
    [
      ["api", "pytest"],
      ["web", "node-vitest"],
    ],
  ],
  ["two stacks at the root", { ...GO, ...CARGO }, []],
  ["no stack", { "README.md": "" }, []],
])("with %s", (_, files, projects) => {
  test("the file changes nothing, and its examples are valid alone and together", async () => {
    const { result, text, settingsOf } = await initialised(files);

    expect(result.projects.map(({ root, profile }) => [root, profile])).toEqual(projects);
    expect(settingsOf(text)).toEqual(defaultSettings());
    expect(examplesIn(text).length).toBeGreaterThan(10);
    for (const each of examplesIn(text)) expect(() => settingsOf(each)).not.toThrow();
    expect(settingsOf(uncommented(text)).agent).toBe("claude");
  });
});

test.each([VITEST, PYTEST, GO])("doctor says the same with the file as without it (%#)", async (files) => {
  const repo = scratchRepository(files);
  const options = { dir: repo.dir, env: repo.env, confine: "off", quick: true } as const;
  const before = await doctor(options);
  await init(options);

  expect(before.checks).toContainEqual(expect.objectContaining({ name: "stack", status: "ok" }));
  // The line on state gives the disk's free space, which other programs change.
  const butState = ({ ok, checks }: typeof before) => [ok, checks.filter(({ name }) => name !== "state")];
  expect(butState(await doctor(options))).toEqual(butState(before));
});

test("what is shown as detected, or as a default, is that once uncommented", async () => {
  const { result, text, settingsOf } = await initialised(VITEST);
  const argvOf = (purpose: string) => result.commands.find((each) => each.purpose === purpose)!.argv;
  const { verify, timeoutsMs } = defaultSettings();

  expect(argvOf("setup").slice(0, 2)).toEqual(["npm", "ci"]);
  expect(settingsOf(uncommented(text))).toMatchObject({
    projects: [{ root: "", profile: "node-vitest" }],
    setup: argvOf("setup"),
    gates: [{ name: "lint", run: argvOf("gate lint") }],
    verify,
    timeoutsMs,
  });
});

test("commands that no setting could stand for are described, and not offered as one", async () => {
  const python = await initialised(PYTEST);
  const go = await initialised(GO);

  expect(python.text).toMatch(/^## {3}python3 -I -m venv \.venv\n## {3}\.venv\/bin\/python .*pip install/m);
  expect(example(python.text, "setup")).toBe("setup: [./scripts/setup.sh]\n");
  expect(go.text).toContain("##   go vet ./...\n");
  expect(example(go.text, "gates")).not.toContain("vet");
});

test("every setting has an example", async () => {
  const { text } = await initialised({ ...GO, ".gitignore": ".env\n" }, { ".env": "" });
  const { properties } = settingsSchema([]) as { properties: object };

  expect(
    examplesIn(text)
      .map((each) => each.split(":")[0]!)
      .sort(),
  ).toEqual(Object.keys(properties).sort());
});

test("of two stacks neither is chosen, and each is offered", async () => {
  const { result, text, settingsOf } = await initialised({ ...GO, ...CARGO });
  const projects = example(text, "projects");

  expect(result.warnings).toEqual([expect.stringMatching(/More than one test stack.*go\.mod.*Cargo\.toml/)]);
  expect(prose(text)).toContain(result.warnings[0]);
  expect(settingsOf(projects).projects).toEqual([]);
  for (const profile of ["go", "cargo"]) {
    const chosen = projects.replace(new RegExp(`# (?=.*profile: ${profile} )`), "");
    expect(settingsOf(chosen).projects).toEqual([{ root: "", profile }]);
  }
});

test("a folder that a run would pass over is named, and a fixture or a like member is not", async () => {
  const { result, text } = await initialised({
    ...VITEST,
    ...under("services/api", PYTEST),
    ...under("services/both", { ...GO, ...CARGO }),
    ...under("packages/ui", VITEST),
    ...under("tests/fixture", GO),
  });

  expect(result.projects).toMatchObject([{ root: "", profile: "node-vitest" }]);
  expect(result.warnings).toEqual([
    expect.stringContaining("services/api looks like a pytest project"),
    expect.stringContaining("More than one test stack is in use in services/both"),
  ]);
  expect(example(text, "projects")).toContain("# - { root: services/api, profile: pytest }");
});

test("ignored environment files are offered by name, and nothing of what they hold", async () => {
  const { repo, options } = await initialised(
    { ...GO, ".gitignore": ".env*\nnode_modules/\n", "api/main.go": "" },
    { ".env.test": "KEY=hunter2", "api/.env": "", "node_modules/dep/.env": "", ".env/bin/python": "", "loose.env": "" },
  );
  symlinkSync("gone", path.join(repo.dir, ".env.gone"));
  const { copy, file } = await init({ ...options, force: true });

  expect(copy).toEqual([".env.test", "api/.env"]);
  expect(readFileSync(file, "utf8")).not.toContain("hunter2");
});

test("text from the repository stays text, in settings and in comments", async () => {
  const folders = ["1.10", "true", "at: b #c", "[x], {y}", `"it's"`, "é 😀", "*x &y !z"];
  const { result, text, settingsOf } = await initialised(
    Object.assign({ ".gitignore": ".env*\n" }, ...[...folders, "a\u202eb"].map((folder) => under(folder, PYTEST))),
    { ".env.a: #b": "" },
  );
  const settings = settingsOf(uncommented(text));

  expect(settingsOf(text)).toEqual(defaultSettings());
  expect(settings.projects.map(({ root }) => root).sort()).toEqual(folders.toSorted());
  expect(settings.copy).toEqual(result.copy);
  expect(result.copy).toHaveLength(1);
  expect(text).toContain("a\\u202eb");
  expect(text).not.toMatch("\u202e");
});

test("a line break in a folder's name or a script cannot start a setting", async () => {
  const { text, settingsOf } = await initialised({
    ...npm({ test: "node --test && echo '\rbuild: evil\u001b[2J\u0085'" }),
    ...under("x\nsetup: evil", GO),
  });

  expect(text).toContain("evil");
  expect(settingsOf(text)).toEqual(defaultSettings());
  expect(text).not.toMatch(/[^\P{Cc}\n]/u);
});

test("from any folder the file goes to the root, and is replaced only by force, a link and not its target", async () => {
  const repo = scratchRepository({ ...GO, "deep/a.go": "" });
  const options = { dir: path.join(repo.dir, "deep"), env: repo.env };
  const file = path.join(repo.dir, "brunch.yaml");
  const target = path.join(repo.outside, "mine.yaml");
  writeFileSync(target, "not: [valid");
  symlinkSync(target, file);
  const names = readdirSync(repo.dir);

  await expect(init(options)).rejects.toMatchObject({ kind: "input", findings: [{ code: "file-exists" }] });
  expect(readFileSync(file, "utf8")).toBe("not: [valid");
  expect(await init({ ...options, force: true })).toMatchObject({ file, replaced: true });
  expect(readFileSync(file, "utf8")).toContain("profile: go");
  expect(readFileSync(target, "utf8")).toBe("not: [valid");
  expect(readdirSync(repo.dir)).toEqual(names);
});

test("a brunch.yml is not hidden, and a folder is not replaced, even by force", async () => {
  const { dir, env } = scratchRepository({ "brunch.yml": "agent: claude\n" });
  const file = path.join(dir, "brunch.yaml");

  await expect(init({ dir, env, force: true })).rejects.toMatchObject({ findings: [{ code: "misnamed-settings" }] });
  expect(existsSync(file)).toBe(false);
  mkdirSync(file);
  await expect(init({ dir, env, force: true })).rejects.toThrow(/is a folder/);
});

test("with no commit or no repository, the file says why nothing was detected", async () => {
  const { dir, env } = scratchRepository({});

  for (const [folder, cause] of [
    [dir, "no commits"],
    [scratchFolder(), "not in a git repository"],
  ] as const) {
    const { file, projects, warnings } = await init({ dir: folder, env });
    expect({ projects, warnings }).toEqual({ projects: [], warnings: [expect.stringContaining(cause)] });
    expect(prose(readFileSync(file, "utf8"))).toContain(cause);
  }
});
