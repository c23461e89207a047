import * as fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { registryEnv } from "../../../tools/testing/registry-env.js";
import { hasTool } from "../../../tools/testing/tool-availability.js";
import type { Toolchain } from "../src/profile.js";
import { contextOf, EMPTY_RUN, type Files, outline, profileOf, projectOf } from "./project.js";

const good = 'Deno.test("works", () => {});';
const bad = 'Deno.test("breaks", () => { throw new Error("boom"); });';
const NODE = 'import { describe, it, test } from "node:test";';
const config = (task: string, more = {}) => ({ "deno.json": { tasks: { test: task }, ...more } });
const UNCHECKED = config("deno test --no-check");

function project(files: Files) {
  const made = projectOf("deno", { ...UNCHECKED, ...files });
  fs.rmSync(path.join(made.checkout, "package.json"));
  return made;
}
const run = (files: Files, selection: string[] | "all" = "all") => project(files).test(selection);

describe.skipIf(!hasTool("deno"))("with Deno", () => {
  test("tests and steps have nested, unique names, a status, and the file that was run", () => {
    const result = project({
      "shared.ts": 'export const check = () => Deno.test("shared", () => {});',
      "a_test.ts": `import { check } from "./shared.ts"; check(); Deno.test.ignore("off", () => {}); ${bad}
        Deno.test("a > b", async (t) => { await t.step("x", () => {}); await t.step("x", () => {}); });`,
      "__tests__/deep/b.ts": `${NODE} describe("g", () => { it("x", () => {}); it.skip("skip", () => {}); it("late", (t) => t.skip()); });
        test("todo", (t) => { t.todo(); });`,
    }).test("all", { FORCE_COLOR: "1" });
    expect(result).toMatchObject({ complete: true, exitedClean: false, faults: [] });
    expect(outline(result).sort()).toEqual([
      "failed a_test.ts: breaks",
      ...["g", "g › x"].map((name) => `passed __tests__/deep/b.ts: ${name}`),
      ...["a > b", "a > b › x", "a > b › x #2", "shared"].map((name) => `passed a_test.ts: ${name}`),
      ...["g › late", "g › skip", "todo"].map((name) => `skipped __tests__/deep/b.ts: ${name}`),
      "skipped a_test.ts: off",
    ]);
    expect(result.tests.find(({ name }) => name === "breaks")!.message).toMatch(/^Error: boom\n[^]*a_test\.ts:1:\d+$/);
  });

  test("the scaffold starts empty, and so does a file with no tests", () => {
    const made = project(profileOf("deno").scaffold);
    expect(made.toolchain.setup(made.context())).toEqual([]);
    expect(made.test()).toEqual(EMPTY_RUN);
    made.write("a.test.ts", "");
    expect(made.test()).toEqual(EMPTY_RUN);
  });

  test("a target that is missing or excluded is absent", () => {
    const made = project({
      "deno.json": { test: { include: ["in"], exclude: ["in/old"] } },
      ...Object.fromEntries(["in", "in/old", "out"].map((folder) => [`${folder}/a.test.ts`, good])),
    });
    const absent = ["in/gone.test.ts", "in/old/a.test.ts", "out/a.test.ts"];
    expect(made.test(absent)).toEqual(EMPTY_RUN);
    expect(outline(made.test([...absent, "in/a.test.ts"]))).toEqual(["passed in/a.test.ts: works"]);
    expect(outline(made.test())).toEqual(["passed in/a.test.ts: works"]);
  });

  test("no snapshot is written, even where the project asks for it", () => {
    const made = project({
      ...config("deno test -A -u --no-check"),
      "a.test.ts": 'Deno.test("t", (t) => t.assertSnapshot(1));',
    });
    expect(outline(made.test())).toEqual(["failed a.test.ts: t"]);
    expect(fs.existsSync(path.join(made.checkout, "__snapshots__"))).toBe(false);
  });

  test.each(["--check", "--no-check"])("with %s, each file's fault is its own, and hides no other file", (flag) => {
    const files = {
      ...config(`deno test -A --parallel ${flag}`),
      "code.ts": "export const a = 1;",
      "broken.ts": "export const = ;",
      "crash-exit.test.js": `Deno.exit(0); ${good}`,
      "crash-exit-in.test.js": `${NODE} test("t", () => process.exit(0));`,
      "crash-hook.test.js": `Deno.test.afterAll(() => { throw new Error("boom"); }); ${good}`,
      "crash-signal.test.js": 'Deno.test("t", () => Deno.kill(Deno.pid, "SIGKILL"));',
      "load-export.test.ts": 'import { b } from "./code.ts"; b();',
      "load-json.test.js": 'JSON.parse("{");',
      "load-module.test.ts": 'import "./gone.ts";',
      "load-other.test.ts": 'import "./broken.ts";',
      "load-package.test.js": 'import "not-installed";',
      "syntax [é].test.ts": 'Deno.test("t", () => {',
      "syntax-only.test.js": `Deno.test.only("a", () => {}); ${bad}`,
      "syntax-only-node.test.js": `${NODE} test.only("a", () => {}); test("b", () => {});`,
      "syntax-twice.test.ts": "const a = 1; const a = 2;",
    };
    const result = run({ ...files, "z.test.ts": good });
    const expected = Object.keys(files).filter((name) => name.includes(".test."));
    expect(result.complete).toBe(true);
    expect(outline(result)).toContain("passed z.test.ts: works");
    expect(result.faults.map(({ kind, file }) => `${kind} ${file}`).sort()).toEqual(
      expected.map((name) => `${/^[a-z]+/.exec(name)![0]} ${name}`).sort(),
    );
    expect(JSON.stringify(result)).not.toMatch(/u001b|brunch-profile|no-check/);
  });

  test("a flag that Deno refuses, or a report cut short, leaves the run incomplete", () => {
    expect(run({ ...config("deno test --no-such-flag"), "a.test.ts": good }).complete).toBe(false);
    const made = project({ "a.test.ts": good });
    const [invocation] = made.invocations("all");
    expect(made.runTests(invocation!).complete).toBe(true);
    const report = fs.readFileSync(invocation!.report!, "utf8").replace(/.*\n$/, "");
    expect(invocation!.read({ exitCode: 0, stdout: "", stderr: "", report }).complete).toBe(false);
  });

  test("the task's permissions, variables, paths and arguments are kept, and what narrows or reformats is dropped", () => {
    const result = run({
      "deno.json": {
        tasks: {
          test: { dependencies: ["unit"] },
          unit: "WHO=me deno test -E --watch --fail-fast --filter nope --reporter dot --ignore=spec/old spec/ -- 7 --update",
        },
      },
      "spec/a.test.ts": `Deno.test("reads", () => void Deno.readFileSync("deno.json"));`,
      "spec/b.test.ts": 'Deno.test(Deno.env.get("WHO") + Deno.args.join(), () => {});',
      "spec/old/a.test.ts": bad,
      "other.test.ts": bad,
    });
    expect(outline(result)).toEqual(["failed spec/a.test.ts: reads", "passed spec/b.test.ts: me7"]);
  });

  test("a workspace is locked, installed, built, checked and tested, each test once and in its own package", () => {
    const where = 'Deno.test(Deno.cwd().split("/").at(-1)!, () => {});';
    const made = project({
      "deno.json": { workspace: ["./libs/*"], tasks: { lint: "deno lint" } },
      "deno.lock": { version: "5" },
      "libs/plain/deno.json": { imports: { ms: "npm:ms@2.1.3" } },
      "libs/plain/a.test.ts": `import "ms"; ${where}`,
      "libs/own/deno.jsonc": JSON.stringify({
        tasks: {
          gen: "echo 'export {};' > made.js",
          check: "deno check",
          test: { command: "deno test -R", dependencies: ["gen"] },
        },
      }),
      "libs/own/a.test.ts": `import "./made.js"; ${where}`,
    });
    const { relock, setup, build, gates } = made.toolchain;
    const ends = (step: Toolchain["setup"]) => step(made.context()).map((each) => made.run(each, registryEnv()).status);
    const lock = () => fs.readFileSync(path.join(made.checkout, "deno.lock"), "utf8");

    expect([ends(setup), ends(relock)]).toEqual([[1], [0]]);
    const locked = lock();
    expect([ends(setup), ends(build), ends(gates)]).toEqual([[0], [0], [0, 0]]);
    expect(gates(made.context()).map(({ name }) => name)).toEqual(["lint", "check (libs/own)"]);
    expect(outline(made.test())).toEqual(["passed libs/plain/a.test.ts: my répo", "passed libs/own/a.test.ts: own"]);
    expect(lock()).toBe(locked);

    fs.rmSync(path.join(made.checkout, "deno.lock"));
    expect([ends(relock), ends(setup), made.test().exitedClean]).toEqual([[], [0], true]);
    expect(lock).toThrow(/ENOENT/);
  });
});

test("a target that the project's own run would not find is refused with a remedy", () => {
  const problem = (target: string) =>
    profileOf("deno").toolchain.targetProblem(contextOf({ "deno.json": { exclude: ["old/", "!old/kept"] } }), target);
  expect([problem("a_test.ts"), problem("old/kept/a.test.ts")]).toEqual([undefined, undefined]);
  expect(problem("a.spec.ts")).toMatch(/Name it/);
  expect(problem("old/a.test.ts")).toMatch(/deno\.json/);
});
