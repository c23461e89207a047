import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { registryEnv } from "../../../tools/testing/registry-env.js";
import { scratchFolder } from "../../../tools/testing/scratch-folder.js";
import { hasTool } from "../../../tools/testing/tool-availability.js";
import type { Invocation } from "../src/profile.js";
import { contextOf, type Files, outline, profileOf, projectOf } from "./project.js";

const { setup, relock, gates, build } = profileOf("node-test").toolchain;
const lines = (invocations: readonly Invocation[]) => invocations.map(({ cwd, argv }) => `${cwd}$ ${argv.join(" ")}`);
const needs = (more = {}) => ({ "package.json": { devDependencies: { a: "1" }, ...more } });

describe("set-up", () => {
  test.each<[Files, string]>([
    [{ ...needs(), "package-lock.json": "" }, "npm ci --include=dev"],
    [needs(), "npm install --no-package-lock"],
    [{ ...needs(), "pnpm-lock.yaml": "" }, "pnpm install --frozen-lockfile"],
    [{ ...needs({ packageManager: "pnpm@10.0.0" }), "package-lock.json": "" }, "pnpm install --no-lockfile"],
    [{ ...needs(), "yarn.lock": "" }, "yarn install --frozen-lockfile"],
    [{ ...needs(), "yarn.lock": "", ".yarnrc.yml": "" }, "yarn install --immutable"],
    [{ ...needs({ packageManager: "yarn@4.1.0" }), "yarn.lock": "" }, "yarn install --immutable"],
    [{ ...needs(), "bun.lock": "", "yarn.lock": "" }, "bun install --frozen-lockfile"],
    [needs({ scripts: { test: "bun test" } }), "bun install --no-save"],
  ])("follows the lockfile and the packageManager field: %j", (files, command) => {
    expect(lines(setup(contextOf(files)))).toEqual([expect.stringContaining(`$ ${command}`)]);
  });

  test("is nothing without dependencies, and a project with no lockfile is not given one", () => {
    expect(setup(contextOf({ "package.json": {} }))).toEqual([]);
    expect(setup(contextOf({}))).toEqual([]);
    expect(relock(contextOf(needs()))).toEqual([]);
  });

  test.each([
    "packages:\n  - 'libs/*' # ours\n\n  - \"!libs/apart\"\nonlyBuiltDependencies:\n  - other\n",
    "packages:\r\n- ./libs/**\r\n- '!**/apart/**'\r\n",
    'packages: [\n  libs/*, "!libs/apart"\n]\n',
  ])("runs at the top of the workspace for its members only: %j", (yaml) => {
    const folders = ["libs/a", "libs/apart", "other"];
    const manifests = Object.fromEntries(folders.map((folder) => [`${folder}/package.json`, needs()["package.json"]]));
    const files = { ...manifests, "package.json": {}, "pnpm-workspace.yaml": yaml, "pnpm-lock.yaml": "" };
    expect(folders.map((root) => setup(contextOf(files, root))[0]!.cwd)).toEqual(["", "libs/apart", "other"]);
  });
});

describe("gates and builds", () => {
  test("gates are the root's scripts and the members', each run in its own folder", () => {
    const found = gates(
      contextOf({
        "package.json": { workspaces: ["a"], scripts: { lint: "x" } },
        "a/package.json": { scripts: { "check-types": "x" } },
      }),
    );
    expect(found.map(({ name }) => name)).toEqual(["lint", "check-types (a)"]);
    expect(lines(found)).toEqual(["$ npm run --silent lint", "a$ npm run --silent check-types"]);
    expect(gates(contextOf(needs()))).toEqual([]);
  });

  test("a lone package is built only by its pretest, or by a build that its test script calls", () => {
    const built = (scripts: object) => lines(build(contextOf({ "package.json": { main: "dist/a.js", scripts } })));
    expect(built({ build: "tsc", test: "node --test" })).toEqual([]);
    expect(built({ pretest: "tsc" })).toEqual(["$ npm run --silent pretest"]);
    expect(built({ build: "tsc && cp a b", test: "npm run build && node --test" })).toEqual([
      "$ npm run --silent build",
    ]);
  });

  test("members with uncommitted entry points are built, each after what it uses", () => {
    const member = (name: string, more: object) => ({
      [`${name}/package.json`]: { name, scripts: { build: "x" }, ...more },
    });
    const files = {
      "package.json": { workspaces: ["*"] },
      ...member("a", { main: "dist/index.js", dependencies: { b: "*" } }),
      ...member("b", { exports: { "./*": { import: "./dist/*.js" } } }),
      ...member("c", { exports: "./src/index.ts", dependencies: { b: "*" } }),
      "c/src/index.ts": "",
    };
    expect(build(contextOf(files)).map(({ cwd }) => cwd)).toEqual(["b", "a"]);
    expect(build(contextOf(files, "c")).map(({ cwd }) => cwd)).toEqual(["b"]);
  });
});

const versionOf = (program: string) =>
  spawnSync(program, ["--version"], { encoding: "utf8", env: { ...process.env, COREPACK_ENABLE_NETWORK: "0" } });

test.for([
  { manager: "npm", lockfile: "package-lock.json", empty: "{}", range: "*" },
  { manager: "pnpm", lockfile: "pnpm-lock.yaml", empty: "", range: "workspace:*" },
  { manager: "yarn", lockfile: "yarn.lock", empty: "", range: "*" },
  {
    manager: "bun",
    lockfile: "bun.lock",
    empty: '{ "lockfileVersion": 1, "workspaces": { "": {} }, "packages": {} }',
    range: "workspace:*",
  },
])("$manager locks, installs, builds and checks a real workspace", ({ manager, lockfile, empty, range }, { skip }) => {
  if (!hasTool(manager)) skip();
  const { stdout } = versionOf(manager);
  const berry = manager === "yarn" && !stdout.startsWith("1.");
  const project = projectOf("node-test", {
    "package.json": { private: true, workspaces: ["app", "lib"], scripts: { lint: "node -p 40+2" } },
    ...(manager === "pnpm" && { "pnpm-workspace.yaml": "packages: [app, lib]" }),
    ...(berry && { ".yarnrc.yml": "" }),
    [lockfile]: empty,
    "lib/package.json": { name: "lib", version: "1.0.0", main: "dist/index.js", scripts: { build: "node build.js" } },
    "lib/build.js":
      'fs = require("fs"); fs.mkdirSync("dist", { recursive: true }); fs.writeFileSync("dist/index.js", "");',
    "app/package.json": { name: "app", version: "1.0.0", devDependencies: { lib: range } },
    "app/a.test.js": 'require("lib"); require("node:test")("uses lib", () => {});',
  });
  const runAll = (step: typeof setup) =>
    step(project.context()).map((invocation) => {
      const ended = project.run(invocation, { NODE_ENV: "production", CI: "true" });
      expect(ended.status, ended.stdout + ended.stderr).toBe(0);
      return ended.stdout;
    });
  const lock = () => fs.readFileSync(path.join(project.checkout, lockfile), "utf8");

  runAll(relock);
  const locked = lock();
  runAll(setup);
  expect(lock()).toBe(locked);
  expect(outline(project.test())).toEqual(["load app/a.test.js"]);
  runAll(build);
  expect(outline(project.test())).toEqual(["passed app/a.test.js: uses lib"]);
  expect(runAll(gates)).toEqual([expect.any(String), expect.stringContaining("42")]);

  if (berry) return;
  fs.rmSync(path.join(project.checkout, lockfile));
  project.write("package.json", {
    private: true,
    workspaces: ["app", "lib"],
    packageManager: `${manager}@${stdout.trim()}`,
  });
  runAll(setup);
  expect(lock).toThrow(/ENOENT/);
});

test.for<[string, Files]>([
  ["pnpm", { "pnpm-workspace.yaml": "packageImportMethod: hardlink\nenableGlobalVirtualStore: true" }],
  ["yarn", { "yarn.lock": "" }],
  ["bun", { "bunfig.toml": '[install]\nlinker = "isolated"\nglobalStore = true' }],
  ["deno", {}],
])("an edit to what %s installed in one worktree reaches no other", ([manager, files], { skip }) => {
  if (!hasTool(manager)) skip();
  const env = { ...registryEnv(), HOME: scratchFolder() };
  const install = () => {
    const manifest = { "package.json": { dependencies: { ms: "2.1.3" } } };
    const project = projectOf(manager === "deno" ? "deno" : "node-test", { ...manifest, ...files });
    for (const step of [project.toolchain.relock, project.toolchain.setup]) {
      for (const ended of step(project.context()).map((each) => project.run(each, env)))
        expect(ended.status, ended.stderr).toBe(0);
    }
    return path.join(project.checkout, "node_modules/ms/index.js");
  };
  const agents = install();
  const earlier = install();
  fs.appendFileSync(agents, "// edited");
  for (const file of [earlier, install()]) expect(fs.readFileSync(file, "utf8")).not.toContain("// edited");
});

test.skipIf(!hasTool("bun")).each(["isolated", "hoisted"])(
  "Vitest runs in a workspace that Bun installs %s",
  (linker) => {
    const project = projectOf("node-vitest", {
      "package.json": { workspaces: ["a"] },
      "bunfig.toml": linker === "isolated" ? "" : '[install]\nlinker = "hoisted"',
      "a/package.json": { name: "a", scripts: { test: "vitest" }, devDependencies: { vitest: "4.1.12" } },
      "a/a.test.js": 'import { test } from "vitest"; test("works", () => {});',
    });
    expect(setup(project.context()).map((each) => project.run(each, registryEnv()).status)).toEqual([0]);
    expect(outline(project.test())).toEqual(["passed a/a.test.js: works"]);
  },
);
