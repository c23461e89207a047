import { expect, test } from "vitest";
import { profileOf } from "./project.js";

const { readManifest } = profileOf("node-vitest").toolchain;
const read = (json: object) => readManifest("a/package.json", JSON.stringify(json))!;

test("dependencies of every kind are listed, and none is guarded", () => {
  const manifest = read({
    dependencies: { a: "1", local: "file:../local" },
    devDependencies: { b: "2", vitest: "^4.1.0", tsx: "catalog:" },
    peerDependencies: { b: "^2" },
    optionalDependencies: { c: "3" },
    overrides: { a: { d: "4" } },
  });
  expect(manifest.dependencies).toMatchObject({ a: "1", b: "2, ^2", c: "3", "overrides > a > d": "4" });
  expect(manifest.guarded).toEqual({});
});

test("a stand-in for the runner is guarded", () => {
  expect(read({ devDependencies: { vitest: "file:./fake" } }).guarded).toEqual({ "source of vitest": "file:./fake" });
  expect(Object.values(read({ pnpm: { overrides: { vitest: "npm:other@1" } } }).guarded)).toEqual(["npm:other@1"]);
});

test("checks, their hooks, what they call and install scripts are guarded, and other scripts are free", () => {
  const guarded = {
    test: "npm run unit && run-p 'check:*'",
    unit: "pnpm gen; vitest",
    preunit: "x",
    gen: "node --run deep",
    deep: "yarn unit",
    "check:types": "tsc",
    "lint:css": 'concurrently "npm:style"',
    style: "x",
    prebuild: "x",
    postinstall: "x",
    prepare: "x",
  };
  const manifest = read({ version: "1", scripts: { ...guarded, start: "node .", dev: "npm run build", tester: "x" } });
  expect(Object.keys(manifest.guarded)).toEqual(
    Object.keys(guarded)
      .sort()
      .map((name) => `scripts.${name}`),
  );
});

test("embedded configuration is guarded by its value, not its layout", () => {
  const { guarded } = read({ eslintConfig: { a: 1, b: 2 } });
  expect(read({ eslintConfig: { b: 2, a: 1 } }).guarded).toEqual(guarded);
  expect(read({ eslintConfig: { b: 3, a: 1 } }).guarded).not.toEqual(guarded);
});

test("a byte-order mark is tolerated, and what is not a JSON object is undefined", () => {
  expect(readManifest("package.json", '\uFEFF{ "scripts": 7 }')).toMatchObject({ dependencies: {}, guarded: {} });
  for (const text of ["", "{", "[]", "null"]) expect(readManifest("package.json", text)).toBeUndefined();
});

test("in a Deno config, checks and what they call are guarded, and imports are free unless they replace a module", () => {
  const manifest = profileOf("deno").toolchain.readManifest(
    "deno.jsonc",
    `{ // comments are allowed
      "version": "1.0.0",
      "tasks": { "test": { "command": "deno test", "dependencies": ["gen"] }, "gen": "x", "check": "x", "dev": "x" },
      "test": { "exclude": ["a"] }, "lint": {}, "exclude": [], "compilerOptions": {},
      "imports": { "ms": "npm:ms@2", "@/": "./src/", "@std/assert": "jsr:@std/assert@^1", "@std/expect": "./fake.ts", "node:assert": "./fake.ts" },
    }`,
  )!;
  expect(Object.keys(manifest.guarded).join()).toBe(
    "tasks.check,tasks.gen,tasks.test,test,lint,exclude,compilerOptions,source of @std/expect,source of node:assert",
  );
  expect(manifest.dependencies).toMatchObject({ ms: "npm:ms@2" });
  expect(manifest.rest).toMatch(/"dev".*"version"/);
  expect(profileOf("deno").toolchain.readManifest("deno.json", "{")).toBeUndefined();
});

test.each([
  ["pyproject.toml", '[tool.pytest]\naddopts = ["-q"]\n'],
  ["setup.cfg", "[tool:pytest]\naddopts = -q\n"],
])("a byte-order mark changes nothing that %s says", (file, text) => {
  const read = profileOf("pytest").toolchain.readManifest;
  expect(Object.keys(read(file, text)!.guarded)).toHaveLength(1);
  expect(read(file, `\uFEFF${text}`)).toEqual(read(file, text));
});
