import { readFileSync } from "node:fs";
import ts from "typescript";

/** The test runners that the change is measured under. Stryker has a plug-in for each. */
export type Runner = "vitest" | "node-test";

/** The last release that runs on Node 20. */
const STRYKER = "9.6.1";

/** What the change adds: Brunch's own judges of red and green, as JavaScript. */
export const SOURCES = ["src/results/red.js", "src/results/green.js"];
export const TARGETS = ["test/red.test.js", "test/green.test.js"];

const read = (file: string): string => readFileSync(new URL(`../../${file}`, import.meta.url), "utf8");

function asJavaScript(file: string, runner: Runner): [string, string] {
  const compilerOptions = { target: ts.ScriptTarget.ES2023, module: ts.ModuleKind.ESNext };
  const { outputText } = ts.transpileModule(read(`packages/verdict/${file.replace(/js$/, "ts")}`), { compilerOptions });
  const text = outputText.replace("../src/index.js", "../src/results/green.js");
  return [file, runner === "vitest" ? text : text.replace('"vitest"', '"../support/expect.js"')];
}

/** As much of Vitest as those tests use, on Node's own runner. */
const EXPECT = `import assert from "node:assert/strict";
import nodeTest from "node:test";
const plain = (value) => (value === undefined ? value : JSON.parse(JSON.stringify(value)));
const within = (value, shape) =>
  typeof shape !== "object" ? value
  : Array.isArray(shape) ? value?.map((each, n) => within(each, shape[n]))
  : Object.fromEntries(Object.keys(shape).map((key) => [key, within(value?.[key], shape[key])]));
export const test = (name, run) => nodeTest(name, () => run());
test.each = (rows) => (name, run) => rows.forEach((row, n) => test(name + " " + n, () => run(...[row].flat())));
export const expect = (value) => ({
  toBe: (wanted) => assert.equal(value, wanted),
  toEqual: (wanted) => assert.deepEqual(plain(value), plain(wanted)),
  toHaveLength: (wanted) => assert.equal(value.length, wanted),
  toMatchObject: (wanted) => assert.deepEqual(within(value, wanted), wanted),
});
`;

/** The project before the change. */
export function filesBefore(runner: Runner): Record<string, string> {
  const { devDependencies: ours } = JSON.parse(read("package.json")) as Record<string, Record<string, string>>;
  const manifest = {
    name: "judges",
    type: "module",
    scripts: { test: runner === "vitest" ? "vitest run" : `node --test ${TARGETS.join(" ")}` },
    devDependencies: { "fast-check": ours?.["fast-check"], ...(runner === "vitest" && { vitest: ours?.["vitest"] }) },
  };
  const others = ["src/results/problem.js", "src/results/regressions.js", "test/runs.js"];
  return {
    "package.json": JSON.stringify(manifest),
    ".gitignore": "node_modules\n",
    ...(runner === "node-test" && { "support/expect.js": EXPECT }),
    ...Object.fromEntries(others.map((file) => asJavaScript(file, runner))),
  };
}

/** The files that the change adds. */
export const filesAdded = (runner: Runner): Record<string, string> =>
  Object.fromEntries([...SOURCES, ...TARGETS].map((file) => asJavaScript(file, runner)));

/** Stryker's packages and settings: its plug-in for the runner, and for each mutant only the tests that reach it. */
export function strykerFor(runner: Runner): { packages: string[]; settings: object } {
  const testRunner = runner === "vitest" ? "vitest" : "tap";
  return {
    packages: ["core", `${testRunner}-runner`].map((name) => `@stryker-mutator/${name}@${STRYKER}`),
    settings: {
      testRunner,
      ...(testRunner === "tap" && { tap: { testFiles: TARGETS } }),
      mutate: SOURCES,
      coverageAnalysis: "perTest",
      reporters: ["json"],
    },
  };
}
