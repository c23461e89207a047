import { expect, test } from "vitest";
import { stringify } from "yaml";
import { findHooks } from "../src/hooks/find-hooks.js";
import { hookSources } from "../src/hooks/hook-files.js";
import { findStagedChecks } from "../src/hooks/staged-checks.js";
import { type Files, listingOf, profileOf } from "./project.js";

const preCommit = (...repos: object[]): Files => ({ ".pre-commit-config.yaml": stringify({ repos }) });
const local = (hook: object) => ({ repo: "local", hooks: [{ id: "own", language: "system", ...hook }] });
const fetched = (id: string) => ({ repo: "https://example.test/hooks", rev: "v1", hooks: [{ id }] });
const needs = (name: string, fields = {}) => ({ "package.json": { devDependencies: { [name]: "1" }, ...fields } });

test.each<[string, Files, string[]]>([
  ["nothing", { "package.json": {}, ".husky/pre-push": "npm test" }, []],
  ["commitlint alone", { "commitlint.config.mjs": "" }, ["commitlint"]],
  ["commitlint in the manifest", { "package.json": { commitlint: {} } }, ["commitlint"]],
  [
    "husky around commitlint",
    { ".husky/commit-msg": "npx commitlint -e $1", ".commitlintrc": "" },
    ["commit-msg (husky)"],
  ],
  ["husky beside it", { ".husky/commit-msg": "./own $1", ".commitlintrc": "" }, ["commit-msg (husky)", "commitlint"]],
  ["husky in a package", { "web/.husky/commit-msg": "./own" }, ["commit-msg (husky)"]],
  ["a template's husky", { "templates/app/.husky/commit-msg": "./own" }, []],
  ["husky 4", { "package.json": { husky: { hooks: { "commit-msg": "./own" } } } }, ["commit-msg (husky)"]],
  [
    "simple-git-hooks",
    { "package.json": { "simple-git-hooks": { "commit-msg": "./own" } } },
    ["commit-msg (simple-git-hooks)"],
  ],
  ["lefthook", { "lefthook.yml": "\ufeffcommit-msg:\r\n  jobs: []\r\n" }, ["commit-msg (lefthook)"]],
  ["lefthook for another stage", { "lefthook.yml": "pre-commit: {}" }, []],
  ["a folder of hooks", { ".githooks/commit-msg": "" }, [".githooks/commit-msg"]],
  ["core.hooksPath", { "dev/hooks/commit-msg": "" }, ["dev/hooks/commit-msg"]],
  ["pre-commit", preCommit(local({ stages: ["commit-msg"] })), ["commit-msg (pre-commit's local hooks)"]],
  ["a hook that names its own stage", preCommit(fetched("commitizen")), ["commit-msg (pre-commit's fetched hooks)"]],
  ["pre-commit for files", preCommit(local({}), fetched("black")), []],
])("the judges of a message: %s", (_, files, names) => {
  expect(findHooks(listingOf(files), "commit-msg", "dev/hooks").map(({ name }) => name)).toEqual(names);
});

const staged = (files: Files, settings = {}) =>
  findStagedChecks(listingOf(files), { projects: [{ root: "", profile: profileOf("node-test") }], settings });
const scripts = { lint: "eslint .", test: "node --test" };

test.each<[string, Files, string[]]>([
  ["nothing", { "package.json": { scripts } }, []],
  ["Prettier", { ...needs("prettier"), ".prettierrc": "" }, ["prettier"]],
  [
    "Prettier in a package",
    { ...needs("prettier"), "web/.prettierrc": "", "web/a/.prettierrc": "" },
    ["prettier (web)"],
  ],
  ["Prettier that is not installed", { ".prettierrc": "" }, []],
  ["Prettier that is not configured", needs("prettier"), []],
  ["Prettier that is a gate", needs("prettier", { prettier: {}, scripts: { lint: "prettier --check ." } }), []],
  [
    "Prettier in a script that writes",
    needs("prettier", { prettier: {}, scripts: { format: "prettier -w ." } }),
    ["prettier"],
  ],
  [
    "Biome that only lints",
    { ...needs("@biomejs/biome", { scripts: { lint: "biome lint" } }), "biome.json": "" },
    ["biome"],
  ],
  ["Go", { "go.mod": "", "testdata/go.mod": "" }, ["gofmt"]],
  [
    "lint-staged through husky",
    { ...needs("lint-staged"), ".lintstagedrc": "", ".husky/pre-commit": "npx lint-staged" },
    ["pre-commit (husky)"],
  ],
  ["lint-staged alone", { ...needs("lint-staged"), ".lintstagedrc": "" }, ["lint-staged"]],
  ["a hook that only repeats", { "package.json": { scripts }, ".husky/pre-commit": "npm run lint && npm test\n" }, []],
  ["lefthook", { "lefthook.toml": "[pre-commit]" }, ["pre-commit (lefthook)"]],
  [
    "pre-commit",
    preCommit(local({}), fetched("black")),
    ["pre-commit (pre-commit's local hooks)", "pre-commit (pre-commit's fetched hooks)"],
  ],
  ["pre-commit on a push", preCommit(local({ stages: ["pre-push"] })), []],
])("the checks of staged files: %s", (_, files, names) => {
  expect(staged(files).map(({ name }) => name)).toEqual(names);
});

test("a hook loses its tests, its gates and the line that loads husky, and keeps the rest", () => {
  const hook =
    '\ufeff#!/bin/sh\r\n. "$(dirname -- "$0")/_/husky.sh"\r\nnpm test && npx lint-staged\r\nnpm run lint\r\n';
  const [check] = staged({ "package.json": { scripts }, ".husky/pre-commit": hook });
  expect(check!.script.split("\n").filter(Boolean)).toEqual(["#!/bin/sh", ": && npx lint-staged", ":"]);
});

test("`gates` in brunch.yaml replaces hooks and formatters", () => {
  expect(staged({ "go.mod": "", ".husky/pre-commit": "./own" }, { gates: [] })).toEqual([]);
});

test("what says what the hooks do is frozen, and so is a file that could skip them", () => {
  const sources = hookSources(
    listingOf({ "package.json": {}, ".husky/common.sh": "", "lefthook.yml": "", "a.js": "" }),
  );
  expect(sources).toEqual(expect.arrayContaining([".husky/common.sh", "lefthook.yml", "lefthook-local.yml"]));
  expect(sources).not.toContain("package.json");
});
