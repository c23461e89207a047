import * as fs from "node:fs";
import { describe, expect, test } from "vitest";
import { contextOf, EMPTY_RUN, type Files, outline, profileOf, projectOf } from "./project.js";

const file = (body: string) =>
  `import { after, before, describe, test } from "node:test";\nimport assert from "node:assert/strict";\n${body}\n`;
const good = file('test("works", () => {});');
const bad = file('test("breaks", () => assert.equal(1, 2));');
const scripted = (script: string, more = {}) => ({
  "package.json": { type: "module", scripts: { test: script, ...more } },
});
const run = (files: Files, selection: string[] | "all" = "all") => projectOf("node-test", files).test(selection);
const one = (body: string, more: Files = {}) => run({ "a.test.js": file(body), ...more });

describe("results", () => {
  test("nested and repeated names are told apart, and groups are not tests", () => {
    const result = one(`
      describe("outer", () => { describe("inner", () => { test("x", () => {}); test("x", () => {}); }); });
      test("x", () => {}); test("x #2", () => {}); test("x", () => {});
      test("parent", async (t) => { await t.test("child", () => {}); });`);
    expect(result).toMatchObject({ complete: true, exitedClean: true, faults: [] });
    expect(result.tests.map(({ name }) => name)).toEqual([
      "outer › inner › x",
      "outer › inner › x #2",
      "x",
      "x #2",
      "x #3",
      "parent › child",
      "parent",
    ]);
  });

  test("a failure gives both values and its place, with no colour or checkout path", () => {
    const project = projectOf("node-test", {
      "a.test.js": file('test("t", () => assert.deepEqual({ n: 1 }, { n: 2 }, "no"));'),
    });
    const result = project.test("all", { FORCE_COLOR: "1" });
    expect(result).toMatchObject({ complete: true, exitedClean: false, faults: [] });
    expect(result.tests[0]!.message).toMatch(/expected: { n: 2 }\nactual: { n: 1 }\n.*\(a\.test\.js:3/);
    expect(JSON.stringify(result)).not.toMatch(/u001b|brunch-profile|node:internal/);
  });

  test("a test declared in a helper belongs to the file that was run", () => {
    const uses = (name: string) => `import { check } from "./shared.js"; check("${name}");`;
    const result = run({
      "shared.js": file("export const check = (name) => test(name, () => assert.notEqual(name, 'b'));"),
      ...Object.fromEntries(["a", "b", "c"].map((name) => [`${name}.test.js`, uses(name)])),
      ...scripted("node --test --test-concurrency=3"),
    });
    expect(outline(result)).toEqual(["passed a.test.js: a", "failed b.test.js: b", "passed c.test.js: c"]);
  });

  test("skip and todo are skipped, on tests and on groups", () => {
    const result = one(`
      test.skip("a", () => {}); test.todo("b", () => assert.fail()); test("c", (t) => t.skip("")); test.todo("d");
      describe.skip("e", () => { test("in", () => {}); }); describe.todo("f", () => { test("in", () => {}); });`);
    expect(outline(result)).toEqual(["a", "b", "c", "d", "e", "f › in"].map((name) => `skipped a.test.js: ${name}`));
  });

  test("a test that is cancelled or times out has failed", () => {
    const result = run({
      "a.test.js": file('test("pending", { signal: AbortSignal.abort() }, () => {});'),
      "b.test.js": file('test("slow", { timeout: 1 }, () => new Promise((done) => setTimeout(done, 300)));'),
    });
    expect(outline(result)).toEqual(["failed a.test.js: pending", "failed b.test.js: slow"]);
  });

  test("only hides no failure", () => {
    const body = 'test.only("a", () => {}); test("b", () => assert.fail());';
    expect(outline(one(body, scripted("node --test --test-only")))).toContain("failed a.test.js: b");
  });

  test("a test's own children and workers do not disturb the report", () => {
    const result = one(
      `import { fork } from "node:child_process"; import { once } from "node:events"; import { Worker } from "node:worker_threads";
       test("forks", async () => { console.log("noise"); await once(fork("child.js"), "exit"); await once(new Worker("./child.js"), "exit"); });`,
      { "child.js": "process.exit(0);" },
    );
    expect(outline(result)).toEqual(["passed a.test.js: forks"]);
  });
});

describe("what Node calls a pass", () => {
  test("a suite with no files is complete, clean and empty", () => {
    expect(run(profileOf("node-test").scaffold)).toEqual(EMPTY_RUN);
    expect(run({ ...scripted("node --test tests/ spec/*.js"), "other.test.js": bad })).toEqual(EMPTY_RUN);
  });

  test("an empty file and an empty describe hold no test", () => {
    expect(run({ "a.test.js": "", "b.test.js": file('describe("none", () => {});') })).toEqual(EMPTY_RUN);
  });

  test("exiting at import is a crash that names the caller", () => {
    const result = one('import "./code.js"; test("t", () => {});', { "code.js": "process.exit(0);" });
    expect(outline(result)).toEqual(["crash a.test.js"]);
    expect(result.faults[0]!.message).toMatch(/process\.exit\(0\)[^]*code\.js:1/);
  });

  test.each(["process.exit(0)", "process.reallyExit(0)", 'process.kill(process.pid, "SIGKILL")'])(
    "%s midway through a file is a crash",
    (call) => {
      const result = one(`
        test("first", () => {});
        test("second", async () => { await new Promise((done) => setTimeout(done, 50)); ${call}; });
        test("third", () => assert.fail());`);
      expect(outline(result).filter((line) => !line.endsWith("first"))).toEqual(["crash a.test.js"]);
    },
  );

  test("the runner's own forced exit is no crash, and does not excuse a test's", () => {
    const result = one('test("t", () => { setInterval(() => {}, 1000); });', {
      ...scripted("node --test --test-force-exit"),
      "b.test.js": file('test("t", () => process.exit(0)); '),
      "c.test.js": file('test("t", process.exit.bind(process, 0)); '),
    });
    expect(outline(result)).toEqual(["passed a.test.js: t", "crash b.test.js", "crash c.test.js"]);
  });

  test("a missing target is absent, alone or beside a good one", () => {
    expect(run({ "a.test.js": good }, ["gone.test.js"])).toEqual(EMPTY_RUN);
    expect(outline(run({ "a.test.js": good }, ["gone.test.js", "a.test.js"]))).toEqual(["passed a.test.js: works"]);
  });

  test("an inherited NODE_TEST_CONTEXT never gives a clean, complete run", () => {
    const result = projectOf("node-test", { "a.test.js": bad }).test("all", { NODE_TEST_CONTEXT: "child-v8" });
    expect(result.complete && result.exitedClean).toBe(false);
  });

  test("a report that is missing, cut short or damaged is incomplete", () => {
    const project = projectOf("node-test", { "a.test.js": good });
    const [invocation] = project.invocations("all");
    expect(project.runTests(invocation!).complete).toBe(true);
    const whole = fs.readFileSync(invocation!.report!, "utf8");
    for (const report of [undefined, "", whole.slice(0, -4), whole.replace(/.*\n$/, ""), `{oops\n${whole}`]) {
      const result = invocation!.read({ exitCode: 0, stdout: "", stderr: "", report });
      expect(result.complete).toBe(false);
      expect(result.faults).not.toEqual([]);
    }
    expect(invocation!.read({ exitCode: null, stdout: "", stderr: "", report: whole }).complete).toBe(false);
  });
});

describe("faults", () => {
  test("only the test file's own syntax is `syntax`", () => {
    const result = run({
      "code.js": "export const a = 1;",
      "broken.js": "export const = ;",
      "broken.cjs": "const = ;",
      "common.cjs": "module.exports = {};",
      "load-common.test.js": 'import { b } from "./common.cjs";',
      "load-export.test.js": 'import { b } from "./code.js";',
      "load-json.test.js": 'JSON.parse("{");',
      "load-module.test.js": 'import "./gone.js";',
      "load-other.test.cjs": 'require("./broken.cjs");',
      "load-other.test.js": 'import "./broken.js";',
      "load-regexp.test.js": 'new RegExp("(");',
      "syntax é.test.js": file('test("t", () => {'),
      "syntax.test.cjs": "const = ;",
    });
    expect(result.tests).toEqual([]);
    expect(result.faults).toHaveLength(9);
    for (const { file, kind } of result.faults) expect([file, kind]).toEqual([file, /^[a-z]+/.exec(file)![0]]);
    expect(result.faults[3]!.message).toContain("Cannot find module 'gone.js' imported from load-module.test.js");
  });

  test("under tsx, syntax and load are still told apart", () => {
    const files = {
      ...scripted("tsx --test *.test.ts"),
      "broken.ts": "export const = ;",
      "a.test.ts": file('const n: number = 1; test("typed", () => {});'),
      "b.test.ts": 'import "./broken.ts";',
      "c.test.ts": "const n: = 1;",
    };
    const result = projectOf("node-test", files, { installed: true }).test();
    expect(outline(result)).toEqual(["passed a.test.ts: typed", "load b.test.ts", "syntax c.test.ts"]);
  });

  test.each([
    [
      "a group's after hook",
      'describe("g", () => { after(() => { throw new Error("boom"); }); test("t", () => {}); });',
    ],
    [
      "a group's before hook",
      'describe("g", () => { before(() => { throw new Error("boom"); }); test("t", () => {}); });',
    ],
    ["a file's after hook", 'after(() => { throw new Error("boom"); }); test("t", () => {});'],
    ["a describe body", 'describe("g", () => { throw new Error("boom"); });'],
    ["a timer that outlives its test", 'test("t", () => { setTimeout(() => { throw new Error("boom"); }, 50); });'],
    ["the file after its first test", 'await test("t", () => {}); throw new Error("boom");'],
  ])("an error in %s is a crash", (_, body) => {
    const { faults } = one(body);
    expect(faults.map(({ file, kind }) => `${kind} ${file}`)).toContain("crash a.test.js");
    expect(JSON.stringify(faults)).toContain("boom");
  });

  test("a file that sets a failing exit code has crashed", () => {
    expect(outline(one('test("t", () => { process.exitCode = 3; });'))).toEqual([
      "passed a.test.js: t",
      "crash a.test.js",
    ]);
  });
});

describe("the command", () => {
  test("odd paths reach the runner as data", () => {
    const names = ["-a.test.js", "t/[id] ü.test.js", "t/{a,b}+(c)$x.test.js"];
    const result = run({ ...Object.fromEntries(names.map((name) => [name, good])), "t/i ü.test.js": bad }, names);
    expect(outline(result)).toEqual(names.map((name) => `passed ${name}: works`));
  });

  test("the script's flags, variables and globs are kept, and its filters and reporters dropped", () => {
    const files = {
      ...scripted("npm run unit", {
        unit: "MODE='a b' c8 node --import ./setup.js --test --watch --test-name-pattern nope --test-reporter dot 'spec/**/*.js' 2>&1 | tee log",
      }),
      "setup.js": "globalThis.ready = true;",
      "spec/deep/a.js": file('test("set up", () => assert.deepEqual([ready, process.env.MODE], [true, "a b"]));'),
      "other.test.js": bad,
    };
    expect(outline(run(files))).toEqual(["passed spec/deep/a.js: set up"]);
    expect(outline(run(files, ["spec/deep/a.js"]))).toEqual(["passed spec/deep/a.js: set up"]);
  });

  test("a target runs with the command whose paths hold it", () => {
    const files = {
      ...scripted("KIND=unit node --test unit/*.js && KIND=slow node --test $(find slow -name '*.js')"),
      "unit/a.js": file("test(process.env.KIND, () => {});"),
      "slow/a.js": file("test(process.env.KIND, () => {});"),
    };
    expect(outline(run(files))).toEqual(["passed unit/a.js: unit", "passed slow/a.js: slow"]);
    expect(outline(run(files, ["slow/a.js"]))).toEqual(["passed slow/a.js: slow"]);
  });

  test("in a workspace each test runs once, in the package that owns it", () => {
    const where = file('test(process.cwd().split("/").at(-1), () => {});');
    const files = {
      "package.json": { type: "module", workspaces: ["packages/*"], scripts: { test: "node --test" } },
      "packages/own/package.json": { type: "module", scripts: { test: "node --test" } },
      "packages/own/a.test.js": where,
      "packages/plain/package.json": { type: "module" },
      "packages/plain/a.test.js": where,
    };
    const own = "passed packages/own/a.test.js: own";
    expect(outline(run(files))).toEqual(["passed packages/plain/a.test.js: my répo", own]);
    expect(outline(run(files, ["packages/own/a.test.js"]))).toEqual([own]);
  });

  test("a target that Node cannot load is refused with a remedy", () => {
    const problem = (files: Files, target: string, root = "") =>
      profileOf("node-test").toolchain.targetProblem(contextOf(files, root), target);
    expect(problem({}, "tests/a.test.mjs")).toBeUndefined();
    expect(problem({}, "tests/a.py")).toMatch(/not a JavaScript/);
    expect(problem({}, "web/a.test.js", "api")).toMatch(/outside/);
    expect(problem({}, "tests/a.test.ts")).toMatch(/--import tsx/);
    expect(problem(scripted("node --import tsx --test"), "tests/a.test.ts")).toBeUndefined();
    expect(problem({ "package.json": { engines: { node: ">=24" } } }, "tests/a.test.ts")).toBeUndefined();
    expect(problem({ "package.json": { engines: { node: ">=24" } } }, "tests/a.test.tsx")).toMatch(/JSX/);
  });
});

test("a name that holds the time or the checkout's path is the same on every run", () => {
  const names = "[new Date().toISOString(), Date.now(), new Date(), `${process.cwd()}/a`, new Date(0).toISOString()]";
  const source = `import test from "node:test"; for (const each of ${names}) test(String(each), () => {});`;
  expect(
    projectOf("node-test", { "a.test.js": source })
      .test()
      .tests.map(({ name }) => name),
  ).toEqual(["<time>", "<time> #2", expect.stringMatching(/^<time> GMT/), "a", "1970-01-01T00:00:00.000Z"]);
});
