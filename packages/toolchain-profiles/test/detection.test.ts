import picomatch from "picomatch";
import { expect, test } from "vitest";
import { detectProfile, profiles } from "../src/index.js";
import { DEFAULT_PROFILE, wantsText } from "../src/registry.js";
import { type Files, listingOf, profileOf } from "./project.js";

const JAVASCRIPT = ["node-test", "node-vitest", "node-jest", "bun", "deno"].map(profileOf);
const manifest = (test: string, more = {}) => ({ scripts: { test }, ...more });
const vitest = { devDependencies: { vitest: "4" } };

test.each<[string, Files, string, string?]>([
  ["a script", { "package.json": manifest("node --import tsx --test") }, "node-test"],
  [
    "a called script",
    { "package.json": { scripts: { test: "run-s test:*", "test:unit": "tsx --test" } } },
    "node-test",
  ],
  ["a script over a dependency", { "package.json": manifest("node --test", vitest) }, "node-test"],
  ["a dependency", { "package.json": vitest }, "node-vitest"],
  ["a config", { "vite.config.ts": "export default { test: {} }" }, "node-vitest"],
  ["a member", { "package.json": { workspaces: ["a"] }, "a/package.json": manifest("npx vitest") }, "node-vitest"],
  [
    "a subfolder",
    { "package.json": manifest("vitest"), "api/package.json": manifest("node --test") },
    "node-test",
    "api",
  ],
  ["Jest's script", { "package.json": manifest("node --no-warnings node_modules/jest/bin/jest.js") }, "node-jest"],
  ["Jest's key in package.json", { "package.json": { jest: {} } }, "node-jest"],
  ["Create React App", { "package.json": manifest("react-scripts test") }, "node-jest"],
  ["Bun's runner", { "package.json": manifest("bun --env-file .env test", vitest) }, "bun"],
  ["Bun's types and no other runner", { "package.json": { devDependencies: { "@types/bun": "1" } } }, "bun"],
  ["Vitest installed by Bun", { "package.json": vitest, "bun.lock": "" }, "node-vitest"],
  ["Jest run through Bun", { "package.json": { scripts: { test: "bun run unit", unit: "jest" } } }, "node-jest"],
  [
    "the members that Bun is sent to",
    { "package.json": manifest("bun --filter '*' test", { workspaces: ["a"] }), "a/package.json": manifest("vitest") },
    "node-vitest",
  ],
  ["a plain Deno config", { "deno.jsonc": "// nothing yet\n{}" }, "deno"],
  [
    "a Deno member's task",
    {
      "deno.json": { workspace: ["./a"], tasks: { test: "deno task -r test" } },
      "a/deno.json": { tasks: { test: "deno test" } },
    },
    "deno",
  ],
  ["a script over a config for JSR", { "package.json": manifest("vitest"), "deno.json": {} }, "node-vitest"],
])("the profile is detected from %s", (_, files, id, root) => {
  expect(detectProfile(listingOf(files), root)).toMatchObject({
    ok: true,
    profile: { id },
    evidence: expect.stringMatching(/\.json|config/),
  });
});

test.each<[string, Files, string[], RegExp]>([
  [
    "two runners",
    { "package.json": manifest("node --test && vitest") },
    ["node-test", "node-vitest"],
    /node --test.*vitest/,
  ],
  ["another runner beside a stray dependency", { "package.json": manifest("jasmine", vitest) }, [], /runs jasmine/],
  [
    "two installed runners",
    { "package.json": { devDependencies: { vitest: "4", jest: "30" } } },
    ["node-vitest", "node-jest"],
    /vitest.*jest/,
  ],
  [
    "Bun's test settings beside Vitest",
    { "package.json": vitest, "bunfig.toml": "[test]" },
    ["node-vitest", "bun"],
    /bunfig/,
  ],
  [
    "Bun's lockfile beside an unknown runner",
    { "package.json": manifest("node check.js"), "bun.lock": "" },
    [],
    /no test script/,
  ],
  [
    "a Deno task that runs something else",
    { "deno.json": { tasks: { test: "deno run check.ts" } } },
    [],
    /No profile fits/,
  ],
  ["a runner that is only mentioned", { "package.json": manifest("echo vitest") }, [], /no test script/],
  ["a script that calls itself", { "package.json": manifest("npm test") }, [], /no test script/],
  ["a Vite config with no tests", { "vite.config.ts": "export default {}" }, [], /no package\.json/],
  ["a broken manifest", { "package.json": "{" }, [], /not a valid JSON/],
  ["another language", { "mix.exs": "" }, [], /mix\.exs/],
])("%s gives a message, not a guess", (_, files, candidates, seen) => {
  const detection = detectProfile(listingOf(files));
  expect(detection).toMatchObject({ ok: false, candidates, message: expect.stringMatching(seen) });
  expect(detection).toMatchObject({ message: expect.stringContaining('Set "profile"') });
});

test("every scaffold is detected as its own profile, and the default is one of them", () => {
  for (const profile of JAVASCRIPT) expect(detectProfile(listingOf(profile.scaffold))).toMatchObject({ profile });
  expect(profiles.map(({ id }) => id)).toContain(DEFAULT_PROFILE);
});

test("text is wanted of manifests and runner configs only", () => {
  const wanted = ["a/package.json", "pnpm-workspace.yaml", "vitest.config.mts"];
  expect([...wanted, "src/a.ts", "my-package.json", "node_modules/a/package.json"].filter(wantsText)).toEqual(wanted);
});

test("the globs cover tests and configuration at any depth, and leave source alone", () => {
  const missed = (globs: readonly string[], paths: string) =>
    paths.split(" ").filter((path) => !picomatch([...globs], { dot: true })(path));
  const shared = "a.test.mjs x/a.spec.tsx test/a.json x/tests/.a __tests__/a.js x/__snapshots__/a.snap __mocks__/fs.js";
  const configs =
    "vitest.config.ts x/vite.config.mjs vitest.workspace.json vitest.setup.ts src/setupTests.ts x/tsconfig.build.json " +
    "eslint.config.js .eslintrc .eslintignore .oxlintrc.json biome.jsonc .prettierrc.yaml .prettierignore .babelrc " +
    ".swcrc x/.npmrc .yarnrc.yml .pnpmfile.cjs node.config.json jest.config.js x/jest.setup.ts x/bunfig.toml";
  const source = "src/a.ts src/latest.js src/config.ts src/setup.ts src/testing.js package.json";
  for (const { testFiles, configFiles } of JAVASCRIPT) {
    expect([...missed(testFiles, shared), ...missed(configFiles, configs)]).toEqual([]);
    expect(missed([...testFiles, ...configFiles], source)).toEqual(source.split(" "));
  }
  expect(missed(profileOf("node-test").testFiles, "test.js x/test-a.cjs a-test.mjs a_test.ts")).toEqual([]);
});
