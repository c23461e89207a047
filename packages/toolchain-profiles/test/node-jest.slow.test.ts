import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { EMPTY_RUN, type Files, outline, profileOf, projectOf } from "./project.js";

const { scaffold } = profileOf("node-jest");
const good = 'test("works", () => {});';
const bad = 'test("breaks", () => expect(1).toBe(2));';
const manifest = (script: string, more = {}) => ({ scripts: { test: script }, ...more });

let modules = process.env.PROFILE_TEST_MODULES;
let installation: string | undefined;
beforeAll(() => {
  if (modules) return;
  installation = fs.mkdtempSync(path.join(os.tmpdir(), "brunch-jest-"));
  fs.writeFileSync(path.join(installation, "package.json"), scaffold["package.json"]!);
  execFileSync("npm", ["install", "--no-audit", "--no-fund", "--prefer-offline", "--silent"], { cwd: installation });
  modules = path.join(installation, "node_modules");
});
afterAll(() => installation && fs.rmSync(installation, { recursive: true, force: true }));

function project(files: Files) {
  const made = projectOf("node-jest", { "package.json": {}, ...files });
  fs.symlinkSync(modules!, path.join(made.checkout, "node_modules"));
  return made;
}
const run = (files: Files, selection: string[] | "all" = "all") => project(files).test(selection);

describe("results", () => {
  test("tests have nested, unique names, a status, and a failure's values and place", () => {
    const result = project({
      "shared.js": 'exports.check = () => test("shared", () => {});',
      "a.test.js": `require("./shared.js").check(); describe("g", () => { test("x", () => {}); test("x", () => {}); });
        test.skip("skip", () => {}); test.todo("todo"); describe.skip("off", () => { test("in", () => {}); }); ${bad}`,
    }).test("all", { FORCE_COLOR: "1" });
    expect(result).toMatchObject({ complete: true, exitedClean: false, faults: [] });
    expect(outline(result)).toEqual([
      ...["shared", "g › x", "g › x #2"].map((name) => `passed a.test.js: ${name}`),
      ...["skip", "todo", "off › in"].map((name) => `skipped a.test.js: ${name}`),
      "failed a.test.js: breaks",
    ]);
    expect(result.tests.at(-1)!.message).toMatch(/Expected: 2\nReceived: 1\n.*a\.test\.js:2/);
    expect(JSON.stringify(result)).not.toMatch(/u001b|brunch-profile|node_modules/);
  });

  test("the scaffold starts empty, and runs TypeScript, JavaScript and a TypeScript program", () => {
    const made = project(scaffold);
    expect(made.test()).toEqual(EMPTY_RUN);
    made.write("src/n.ts", "export const n: number = 7;");
    made.write("src/cli.ts", 'import { n } from "./n.js"; console.log(n);');
    made.write("tests/a.test.js", 'import { n } from "../src/n"; test("js", () => expect(n).toBe(7));');
    made.write(
      "tests/b.test.ts",
      `import { execFileSync } from "node:child_process"; import { n } from "../src/n.js";
      test("ts", () => expect(String(execFileSync("tsx", ["src/cli.ts"]))).toContain(String(n)), 60_000);`,
    );
    made.write("tests/c.test.ts", 'test("t", () => {');
    expect(outline(made.test())).toEqual([
      "passed tests/a.test.js: js",
      "passed tests/b.test.ts: ts",
      "syntax tests/c.test.ts",
    ]);
  });
});

describe("what could pass for green", () => {
  test("only, an empty file, a failed hook and a new snapshot are no pass, whatever the project asks for", () => {
    const made = project({
      "package.json": manifest("jest -u --ci=false", { jest: { testFailureExitCode: 0 } }),
      "empty.test.js": "",
      "hook.test.js": `afterAll(() => { throw new Error("boom"); }); ${good}`,
      "only.test.js": `test.only("a", () => {}); ${bad}`,
      "snap.test.js":
        'test("file", () => expect(1).toMatchSnapshot()); test("inline", () => expect(1).toMatchInlineSnapshot());',
    });
    expect(outline(made.test())).toEqual([
      "passed hook.test.js: works",
      "passed only.test.js: a",
      "skipped only.test.js: breaks",
      "failed snap.test.js: file",
      "failed snap.test.js: inline",
      "syntax empty.test.js",
      "crash hook.test.js",
    ]);
    expect(fs.existsSync(path.join(made.checkout, "__snapshots__"))).toBe(false);
  });

  test.each(["process.exit(0);", 'test("t", () => process.exit(0));'])(
    "%s leaves the run incomplete, and names the file",
    (body) => {
      const result = run({ "a.test.js": body });
      expect(result).toMatchObject({ complete: false, tests: [] });
      expect(outline(result)).toContain("crash a.test.js");
    },
  );

  test("an exit in a worker is a crash beside the other files' results", () => {
    const files = {
      "package.json": manifest("jest -w 2 --workerIdleMemoryLimit 1GB"),
      "a.test.js": "process.exit(0);",
      "b.test.js": good,
    };
    expect(outline(run(files))).toEqual(["passed b.test.js: works", "crash a.test.js"]);
  });

  test("a target that is missing or excluded is absent", () => {
    const made = project({
      "jest.config.json": { roots: ["in"], testPathIgnorePatterns: ["/old/"] },
      ...Object.fromEntries(["in", "in/old", "out"].map((folder) => [`${folder}/a.test.js`, good])),
    });
    const absent = ["in/gone.test.js", "in/old/a.test.js", "out/a.test.js"];
    expect(made.test(absent)).toEqual(EMPTY_RUN);
    expect(outline(made.test([...absent, "in/a.test.js"]))).toEqual(["passed in/a.test.js: works"]);
  });

  test.each([
    ["config", { "jest.config.js": 'throw new Error("boom");' }],
    [
      "global teardown",
      {
        "jest.config.json": { globalTeardown: "./down.js" },
        "down.js": 'module.exports = () => { throw new Error("boom"); };',
      },
    ],
  ])("a broken %s is a fault of the run", (_, files) => {
    const { faults } = run({ ...files, "a.test.js": good });
    expect(faults).toMatchObject([{ file: "", kind: "crash", message: expect.stringContaining("boom") }]);
  });

  const IMPORTS = {
    "broken.js": "const = ;",
    "load-json.test.js": 'JSON.parse("{");',
    "load-module.test.js": 'require("./gone.js");',
    "load-other.test.js": 'require("./broken.js");',
    "syntax é.test.js": 'test("t", () => {',
  };
  test.each<[string, Files]>([
    ["Babel", IMPORTS],
    [
      "ts-jest",
      {
        ...IMPORTS,
        "jest.config.json": { preset: "ts-jest" },
        "tsconfig.json": { compilerOptions: { module: "CommonJS", types: [] } },
        "code.ts": "export const a = 1;",
        "broken.ts": "export const = ;",
        "load-default.test.ts": 'import a from "./code"; a();',
        "load-export.test.ts": 'import { b } from "./code"; b();',
        "load-other.test.ts": 'import "./broken";',
        "syntax.test.ts": "const n: = 1;",
      },
    ],
    [
      "native modules",
      {
        "package.json": manifest("node --experimental-vm-modules node_modules/jest/bin/jest.js", {
          type: "module",
          jest: { transform: {} },
        }),
        "code.js": "export const a = 1;",
        "load-export.test.js": 'import { b } from "./code.js";',
        "load-json.test.js": 'import "./code.js"; JSON.parse("{");',
        "syntax.test.js": "export const = ;",
      },
    ],
  ])("under %s, only the test file's own syntax is `syntax`", (_, files) => {
    const { faults } = run(files);
    expect(faults).toHaveLength(Object.keys(files).filter((file) => file.includes(".test.")).length);
    for (const fault of faults)
      expect(fault.kind, `${fault.file}: ${fault.message}`).toBe(/^[a-z]+/.exec(fault.file)![0]);
  });
});

describe("the command", () => {
  test("odd paths reach the runner as data", () => {
    const names = ["-a.test.js", "t/[id] ü+(c).test.js"];
    const result = run({ ...Object.fromEntries(names.map((name) => [name, good])), "t/-a.test.js": bad }, names);
    expect(outline(result)).toEqual(names.map((name) => `passed ${name}: works`));
  });

  test("the script's config, variables and filters are kept, and what narrows or reformats is dropped", () => {
    const result = run({
      "package.json": manifest(
        "WHO=me jest spec -c unit.json --watchAll --coverage --bail 1 -t nope -i --reporters x y",
      ),
      "unit.json": {
        testRegex: "check",
        bail: 1,
        collectCoverage: true,
        coverageThreshold: { global: { lines: 100 } },
      },
      "spec/a.check.js": bad,
      "spec/b.check.js": "test(process.env.WHO, () => {});",
      "other/c.check.js": bad,
    });
    expect(outline(result)).toEqual(["failed spec/a.check.js: breaks", "passed spec/b.check.js: me"]);
  });

  test.each([{}, { projects: ["<rootDir>/packages/*"] }])(
    "in a workspace each test runs once, under its own config: %j",
    (jest) => {
      const made = project({
        "package.json": manifest("jest", { workspaces: ["packages/*"], jest }),
        "packages/own/package.json": { name: "own", jest: { globals: { WHO: "own" } } },
        "packages/own/a.test.js": "test(WHO, () => {});",
        "packages/plain/package.json": { name: "plain" },
        "packages/plain/a.test.js": good,
      });
      const own = "passed packages/own/a.test.js: own";
      expect(outline(made.test()).sort()).toEqual([own, "passed packages/plain/a.test.js: works"]);
      expect(outline(made.test(["packages/own/a.test.js"]))).toEqual([own]);
    },
  );
});
