import * as fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { contextOf, EMPTY_RUN, type Files, outline, profileOf, projectOf } from "./project.js";

const file = (body: string) => `import { afterAll, beforeAll, describe, expect, test } from "vitest";\n${body}\n`;
const good = file('test("works", () => {});');
const bad = file('test("breaks", () => expect(1).toBe(2));');
const config = (settings: object) => `export default { test: ${JSON.stringify(settings)} };`;
const scripted = (script: string, more = {}) => ({ type: "module", scripts: { test: script }, ...more });
const project = (files: Files) => projectOf("node-vitest", files, { installed: true });
const run = (files: Files, selection: string[] | "all" = "all") => project(files).test(selection);

describe("results", () => {
  test("tests have nested, unique names, a status, and the file that was run", () => {
    const result = run({
      "shared.ts": file('export const check = () => test("shared", () => {});'),
      "a.test.ts": file(`import { check } from "./shared.js"; check();
        describe("g", () => { test("x", () => {}); test("x", () => {}); });
        test.skip("skip", () => {}); test.todo("todo"); test("late", (t) => t.skip());
        describe.skip("off", () => { test("in", () => {}); }); describe.todo("later");`),
    });
    expect(result).toMatchObject({ complete: true, exitedClean: true });
    expect(outline(result)).toEqual([
      ...["shared", "g › x", "g › x #2"].map((name) => `passed a.test.ts: ${name}`),
      ...["skip", "todo", "late", "off › in", "later"].map((name) => `skipped a.test.ts: ${name}`),
    ]);
  });

  test("a failure gives both values and its place, with no colour or checkout path", () => {
    const result = project({ "a.test.ts": bad }).test("all", { FORCE_COLOR: "1" });
    expect(result).toMatchObject({ complete: true, exitedClean: false, faults: [] });
    expect(result.tests[0]!.message).toMatch(/expected: 2\nactual: 1\n.*a\.test\.ts:2/);
    expect(JSON.stringify(result)).not.toMatch(/u001b|brunch-profile|node_modules/);
  });

  test("the scaffold starts empty, and its tests can run a TypeScript program", () => {
    const made = project(profileOf("node-vitest").scaffold);
    expect(made.test()).toEqual(EMPTY_RUN);
    made.write("src/cli.ts", "const n: number = 7; console.log(n);");
    made.write(
      "tests/cli.test.ts",
      file(`import { execFileSync } from "node:child_process";
      test("runs", () => expect(String(execFileSync("tsx", ["src/cli.ts"]))).toContain("7"), 60_000);`),
    );
    expect(
      outline(made.test("all", { PATH: `${made.checkout}/node_modules/.bin:${path.dirname(process.execPath)}` })),
    ).toEqual(["passed tests/cli.test.ts: runs"]);
  });
});

describe("what could pass for green", () => {
  test("a file or group with no tests is unsound, and so not red", () => {
    const result = run({ "a.test.ts": "", "b.test.ts": file('describe("none", () => {});') });
    expect(outline(result)).toEqual(["syntax a.test.ts", "syntax b.test.ts"]);
  });

  test("exiting is never a pass, at import or in a test", () => {
    const result = run({
      "a.test.ts": file('process.exit(0); test("t", () => {});'),
      "b.test.ts": file('test("t", () => process.exit(0));'),
    });
    expect(result.tests).toMatchObject([{ file: "b.test.ts", status: "failed" }]);
    expect(result.faults[0]).toMatchObject({ file: "a.test.ts", kind: "crash" });
  });

  test("a worker that dies leaves a fault and no pass", () => {
    const result = run({ "a.test.ts": file('test("t", () => { process.kill(process.pid, "SIGKILL"); });') });
    expect(result.tests.filter(({ status }) => status === "passed")).toEqual([]);
    expect(result.faults).not.toEqual([]);
  });

  test("a target that is missing or not included is absent", () => {
    const made = project({
      "vitest.config.js": config({ include: ["in/*.test.ts"] }),
      "in/a.test.ts": good,
      "out/a.test.ts": good,
    });
    expect(made.test(["in/gone.test.ts"])).toEqual(EMPTY_RUN);
    expect(outline(made.test(["in/gone.test.ts", "out/a.test.ts", "in/a.test.ts"]))).toEqual([
      "passed in/a.test.ts: works",
    ]);
  });

  test("only is refused, even where the project allows it", () => {
    const result = run({
      "package.json": scripted("vitest --allowOnly"),
      "vitest.config.js": config({ allowOnly: true }),
      "a.test.ts": file('test.only("a", () => {}); test("b", () => expect(1).toBe(2));'),
    });
    expect(result.exitedClean).toBe(false);
    expect(result.faults).toMatchObject([{ kind: "syntax", message: expect.stringContaining(".only") }]);
    expect(result.tests.filter(({ status }) => status === "passed")).toEqual([]);
  });

  test("no snapshot is written, even where the project asks for it", () => {
    const made = project({
      "package.json": scripted("CI= vitest -u"),
      "vitest.config.js": config({ update: true }),
      "a.test.ts": file('test("t", () => expect(1).toMatchSnapshot());'),
    });
    expect(outline(made.test())).toEqual(["failed a.test.ts: t"]);
    expect(fs.existsSync(path.join(made.checkout, "__snapshots__"))).toBe(false);
  });

  test("an unhandled error is a crash beside the passing test", () => {
    const body =
      'test("t", async () => { Promise.reject(new Error("boom")); await new Promise((done) => setTimeout(done, 50)); });';
    const result = run({ "a.test.ts": file(body) });
    expect(outline(result)).toEqual(["passed a.test.ts: t", "crash a.test.ts"]);
    expect(result.faults[0]!.message).toContain("boom");
  });

  test("a failed hook is a crash", () => {
    const boom = '(() => { throw new Error("boom"); }); test("t", () => {});';
    const result = run({
      "a.test.ts": file(`describe("g", () => { afterAll${boom} });`),
      "b.test.ts": file(`beforeAll${boom}`),
    });
    expect(result.faults).toMatchObject(["a", "b"].map((name) => ({ file: `${name}.test.ts`, kind: "crash" })));
    expect(outline(result)).not.toContain("passed b.test.ts: t");
  });

  test.each([
    ["config", { "vitest.config.js": 'throw new Error("boom");' }],
    [
      "global set-up",
      {
        "vitest.config.js": config({ globalSetup: "./up.js" }),
        "up.js": 'export default () => { throw new Error("boom"); };',
      },
    ],
  ])("a broken %s is not an empty suite", (_, files) => {
    const result = run({ ...files, "a.test.ts": good });
    expect(result).toMatchObject({ exitedClean: false, tests: [], faults: [{ file: "", kind: "crash" }] });
    expect(result.faults[0]!.message).toContain("boom");
  });

  test("a config that exits with 0 leaves the run incomplete", () => {
    expect(run({ "vitest.config.js": "process.exit(0);", "a.test.ts": bad }).complete).toBe(false);
  });

  test("a missing runner fails to spawn", () => {
    expect(() => projectOf("node-vitest", { "a.test.ts": good }).test()).toThrow(/ENOENT/);
  });

  test("only the test file's own syntax is `syntax`", () => {
    const result = run({
      "broken.ts": "export const = ;",
      "broken.js": "export const = ;",
      "load-json.test.ts": 'JSON.parse("{");',
      "load-module.test.ts": 'import "./gone.js";',
      "load-other.test.js": 'import "./broken.js";',
      "load-other.test.ts": 'import "./broken.ts";',
      "load-package.test.ts": 'import "not-installed";',
      "syntax.test.js": file('test("t", () => {'),
      "syntax-twice.test.js": file("const a = 1; const a = 2;"),
      "syntax-word.test.js": file("const = ;"),
      "syntax.test.ts": file('test("t", () => {'),
    });
    expect(result.faults).toHaveLength(9);
    for (const fault of result.faults)
      expect(fault, fault.message).toMatchObject({ kind: /^[a-z]+/.exec(fault.file)![0] });
  });
});

describe("the command", () => {
  test("odd paths reach the runner as data", () => {
    const names = ["-a.test.ts", "t/[id] ü.test.ts"];
    const result = run({ ...Object.fromEntries(names.map((name) => [name, good])), "t/i ü.test.ts": bad }, names);
    expect(outline(result)).toEqual(names.map((name) => `passed ${name}: works`));
  });

  test("the script's config, variables and filters are kept, and what narrows or reformats is dropped", () => {
    const result = run({
      "package.json": scripted(
        "cross-env WHO=me vitest watch -c unit.js --coverage --reporter dot --bail 1 -t nope --globals spec",
      ),
      "unit.js": config({ include: ["**/*.check.ts"], bail: 1, coverage: { enabled: true } }),
      "spec/a.check.ts": 'test("first", () => expect(1).toBe(2)); test(process.env.WHO, () => {});',
      "other/b.check.ts": bad,
    });
    expect(outline(result)).toEqual(["failed spec/a.check.ts: first", "passed spec/a.check.ts: me"]);
  });

  test("in a workspace each test runs once, under its own package's config", () => {
    const made = project({
      "package.json": scripted("vitest run", { workspaces: ["packages/*"] }),
      "packages/own/package.json": { type: "module" },
      "packages/own/vitest.config.js": config({ globals: true }),
      "packages/own/a.test.ts": 'test("global", () => {});',
      "packages/plain/package.json": { type: "module" },
      "packages/plain/a.test.ts": good,
    });
    const own = "passed packages/own/a.test.ts: global";
    expect(outline(made.test())).toEqual(["passed packages/plain/a.test.ts: works", own]);
    expect(outline(made.test(["packages/own/a.test.ts"]))).toEqual([own]);
  });

  const workspace = (more: Files) => ({
    "package.json": scripted("pnpm -r test"),
    "pnpm-workspace.yaml": "packages:\n  - packages/*\n  - apps/*\n",
    ...Object.fromEntries(
      ["apps/web", "packages/a"].flatMap((folder) => [
        [`${folder}/package.json`, scripted("vitest", { devDependencies: { vitest: "4" } })],
        [`${folder}/test/a.test.ts`, ""],
      ]),
    ),
    "packages/untested/package.json": {},
    ...more,
  });
  const plan = (files: Files) => profileOf("node-vitest").toolchain.tests(contextOf(files), "all", "/scratch");

  test("every package with tests gets its own invocation, report and installed program", () => {
    const invocations = plan(workspace({}));
    expect(invocations.map(({ argv }) => argv[0])).toEqual(
      ["apps/web", "packages/a"].map((folder) => `/repo/${folder}/node_modules/.bin/vitest`),
    );
    expect(new Set(invocations.map(({ report }) => report)).size).toBe(2);
    for (const { report } of invocations) expect(report).toMatch(/^\/scratch\/[\w.-]+$/);
  });

  test.each([
    ['export default { test: { projects: ["packages/*"] } }', ["", "apps/web"]],
    ['export default { test: { include: ["{apps,packages}/*/test/*.test.ts"] } }', [""]],
    ["export default { test: { globals: true } }", ["apps/web", "packages/a"]],
  ])("a root config stands in only for the packages that it covers: %s", (text, folders) => {
    expect(plan(workspace({ "vitest.config.ts": text })).map(({ cwd }) => cwd)).toEqual(folders);
  });

  test("npm's lockfile says whether the runner was hoisted", () => {
    const files = {
      "package.json": { workspaces: ["a"] },
      "a/package.json": scripted("vitest", { devDependencies: { vitest: "4" } }),
    };
    const program = (key: string) => plan({ ...files, "package-lock.json": { packages: { [key]: {} } } })[0]!.argv[0];
    expect(program("node_modules/vitest")).toBe("/repo/node_modules/.bin/vitest");
    expect(program("a/node_modules/vitest")).toBe("/repo/a/node_modules/.bin/vitest");
  });
});
