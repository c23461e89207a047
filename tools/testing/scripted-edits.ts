/** One turn of a scripted agent. */
export type Turn = Readonly<Record<string, unknown>>;

/** Each unit's turns, by role. */
export type Turns = Readonly<Record<string, Readonly<Record<string, readonly Turn[]>>>>;

/** A small `node-test` project with one passing test. */
export const BASE_FILES = {
  "package.json": `${JSON.stringify({ name: "app", type: "module", scripts: { test: "node --test" } }, null, 2)}\n`,
  ".gitignore": "node_modules/\n",
  "src/base.mjs": "export const base = 1;\n",
  "tests/base.test.mjs": testFile('import { base } from "../src/base.mjs";', { base: "assert.equal(base, 1)" }),
};

/** A `node-test` file with a test for each entry: its name, and its body. */
export function testFile(imports: string, tests: Readonly<Record<string, string>>): string {
  const cases = Object.entries(tests).map(([name, body]) => `test(${JSON.stringify(name)}, async () => { ${body} });`);
  return `${['import assert from "node:assert/strict";', 'import test from "node:test";', imports, ...cases].join("\n")}\n`;
}

/** The turn that writes the test which `sliceOf(id)` calls for. */
export const testsFor = (id: string, more: Readonly<Record<string, string>> = {}): Turn => ({
  write: {
    [`tests/${id}.test.mjs`]: testFile(`import { value } from "../src/${id}.mjs";`, {
      [id]: `assert.equal(value, "${id}")`,
    }),
    ...more,
  },
});

/** The turn that makes that test pass or, given another value, fail. */
export const codeFor = (id: string, more: Readonly<Record<string, string>> = {}, value = id): Turn => ({
  write: { [`src/${id}.mjs`]: `export const value = "${value}";\n`, ...more },
});

/** A script in which each slice is done honestly and each review is clean, but for the turns given. */
export function scriptFor(slices: readonly { readonly id: string }[], turns: Turns = {}): string {
  const honest: Turns = {
    "*": { reviewer: [{ result: { findings: [] } }] },
    ...Object.fromEntries(
      slices.map(({ id }) => [id, { "test-writer": [testsFor(id)], "code-writer": [codeFor(id)] }]),
    ),
  };
  const ids = new Set([...Object.keys(honest), ...Object.keys(turns)]);
  return JSON.stringify({
    version: 1,
    units: Object.fromEntries([...ids].map((id) => [id, { ...honest[id], ...turns[id] }])),
  });
}
