import { expect, test } from "vitest";
import { detectProfile } from "../src/index.js";
import { contextOf, type Files, listingOf, profileOf } from "./project.js";

const frozenBy = (id: string, files: Files) =>
  profileOf(id).toolchain.hookFiles!(contextOf({ ...files, "tools/up.js": "", "src/a.js": "" }));

test.each([
  ["a shorthand", 'const setupFiles = ["./tools/up.js"];', "setupFiles"],
  ["a const", 'const up = "./tools/up.js" as const; const all = [up];', "setupFiles: [...all]"],
  ["a member of a const", 'const paths = { up: "tools/up.js", a: "src/a.js" };', "setupFiles: paths.up"],
  ["path.join", "", 'setupFiles: [path.join(__dirname, "tools", "up.js")]'],
  ["path.resolve", "", 'setupFiles: [resolve(process.cwd(), "src", "../tools/up")]'],
  ["require.resolve", "", 'setupFiles: [require.resolve("./tools/up")]'],
  ["a template", 'const folder = "tools";', "setupFiles: [`${import.meta.dirname}/${folder}/up.js`]"],
  ["a sum", "", 'setupFiles: [__dirname + "/tools/up.js"]'],
  ["a URL", "", 'setupFiles: [fileURLToPath(new URL("./tools/up.js", import.meta.url))]'],
  ["a URL's path", "", 'setupFiles: [new URL("tools/up.js", import.meta.url).pathname]'],
  [
    "a folder of its own",
    "const here = dirname(fileURLToPath(import.meta.url));",
    'setupFiles: join(here, "tools/up")',
  ],
  ["a function", 'const tool = (name: string) => resolve(__dirname, "tools", name);', 'setupFiles: [tool("up.js")]'],
  ["a mapped list", "", 'setupFiles: ["up"].map((name) => `./tools/${name}.js`)'],
  ["a condition", "", 'setupFiles: [process.env.CI ? "tools/up.js" : undefined].filter(Boolean)'],
  ["a later addition", 'const setupFiles = []; setupFiles.push("tools/up.js");', "setupFiles"],
  ["a name that is defined by itself", 'let all = ["tools/up.js"]; all = [...all];', "setupFiles: all"],
  ["a key, and not a comment or a text", `const note = 'setupFiles: "src/a.js"';`, '"setupFiles": "tools/up.js"'],
])("a set-up file is frozen when it is given as %s", (_, before, setting) => {
  const vitest = { "vitest.config.ts": `${before}\nexport default defineConfig({ test: { ${setting} } });` };
  const jest = { "jest.config.ts": `${before}\nexport default { rootDir: "src", ${setting} } satisfies Config;` };
  expect(frozenBy("node-vitest", vitest)).toEqual(["tools/up.js"]);
  expect(frozenBy("node-jest", jest)).toEqual(["tools/up.js"]);
});

test.each<[string, Files]>([
  ["node-vitest", { "vitest.unit.config.mjs": 'export default { test: { root: "tools", setupFiles: "up.js" } }' }],
  ["node-jest", { "jest.config.json": '{ /* why */ "globalSetup": "<rootDir>/tools/up.js" }' }],
  ["node-jest", { "jest.config.js": 'module.exports = base; module.exports.setupFiles = ["./tools/up.js"];' }],
])("%s freezes what this config loads: %j", (id, files) => {
  expect(frozenBy(id, files)).toEqual(["tools/up.js"]);
});

test("a config that does not parse names nothing", () => {
  expect(frozenBy("node-jest", { "jest.config.js": 'module.exports = { setupFiles: ["tools/up.js"' })).toEqual([]);
});

test.each([
  "packages:\n  - 'libs/*' # all\n",
  "\uFEFFpackages: [libs/*]\r\n",
  "shared: &all\n  - libs/*\npackages: *all\n",
  '{ "packages": ["libs/*"] }',
])("pnpm's members are read from %j", (yaml) => {
  const files = {
    "package.json": {},
    "pnpm-workspace.yaml": yaml,
    "libs/a/package.json": { scripts: { test: "jest" } },
  };
  expect(detectProfile(listingOf(files))).toMatchObject({ profile: { id: "node-jest" } });
});
