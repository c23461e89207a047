import * as fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { registryEnv } from "../../../tools/testing/registry-env.js";
import { hasTool } from "../../../tools/testing/tool-availability.js";
import { contextOf, EMPTY_RUN, type Files, outline, profileOf, projectOf } from "./project.js";

const file = (body: string) => `import { afterAll, beforeAll, describe, expect, test } from "bun:test";\n${body}\n`;
const good = file('test("works", () => {});');
const bad = file('test("breaks", () => expect(1).toBe(2));');
const manifest = (script: string, more = {}) => ({ scripts: { test: script }, ...more });
const run = (files: Files, selection: string[] | "all" = "all") => projectOf("bun", files).test(selection);

describe.skipIf(!hasTool("bun"))("with Bun", () => {
  test("tests have nested, unique names, a status, the file that was run, and a failure's values", () => {
    const result = projectOf("bun", {
      "shared.ts": file('export const check = () => test("shared", () => {});'),
      "a.test.ts": file(`import { check } from "./shared.ts"; check();
        describe("g > <h>", () => { test("x", () => {}); test("x", () => {}); });
        test.skip("skip", () => {}); test.todo("todo"); describe.skip("off", () => { test("in", () => {}); });
        test("slow", () => Bun.sleep(500), 1);`),
      "b_spec.ts": bad,
    }).test("all", { FORCE_COLOR: "1" });
    expect(result).toMatchObject({ complete: true, exitedClean: false, faults: [] });
    expect(outline(result)).toEqual([
      ...["shared", "g > <h> › x", "g > <h> › x #2"].map((name) => `passed a.test.ts: ${name}`),
      ...["skip", "todo", "off › in"].map((name) => `skipped a.test.ts: ${name}`),
      "failed a.test.ts: slow",
      "failed b_spec.ts: breaks",
    ]);
    expect(result.tests.at(-1)!.message).toMatch(/Expected: 2\nReceived: 1/);
    expect(JSON.stringify(result)).not.toMatch(/u001b|brunch-profile/);
  });

  test("the scaffold installs without a lockfile, and starts empty; so does a file with no tests", () => {
    const made = projectOf("bun", profileOf("bun").scaffold);
    const before = made.context().listing.files;
    expect(made.toolchain.setup(made.context()).map((each) => made.run(each, registryEnv()).status)).toEqual([0]);
    expect(made.context().listing.files).toEqual(before);
    expect(made.test()).toEqual(EMPTY_RUN);
    made.write("a.test.ts", "");
    made.write("b.test.ts", file('describe("none", () => {});'));
    expect(made.test()).toEqual(EMPTY_RUN);
  });

  test.each(["process.exit(0);", 'test("t", () => process.exit(0));'])(
    "%s leaves the run incomplete, and names the file",
    (body) => {
      const result = run({ "a.test.ts": good, "b.test.ts": file(body) });
      expect(result).toMatchObject({ complete: false, tests: [] });
      expect(outline(result)).toContain("crash b.test.ts");
    },
  );

  test("a target that is missing or excluded is absent", () => {
    const made = projectOf("bun", {
      "bunfig.toml": '[test]\nroot = "in"\npathIgnorePatterns = ["**/old/**"]',
      ...Object.fromEntries(["in", "in/old", "out"].map((folder) => [`${folder}/a.test.ts`, good])),
    });
    const absent = ["in/gone.test.ts", "in/old/a.test.ts", "out/a.test.ts"];
    expect(made.test(absent)).toEqual(EMPTY_RUN);
    expect(outline(made.test([...absent, "in/a.test.ts"]))).toEqual(["passed in/a.test.ts: works"]);
    expect(outline(made.test())).toEqual(["passed in/a.test.ts: works"]);
  });

  test("only is refused and no snapshot is written, even where the project asks for it", () => {
    const made = projectOf("bun", {
      "package.json": manifest("CI=false bun test -u --only"),
      ".env": "CI=false",
      "only.test.ts": file('describe("g", () => { test.only("a", () => {}); }); test("b", () => {});'),
      "snap.test.ts": file(
        'test("file", () => expect(1).toMatchSnapshot()); test("inline", () => expect(1).toMatchInlineSnapshot());',
      ),
    });
    expect(outline(made.test()).slice(-3)).toEqual([
      "failed snap.test.ts: file",
      "failed snap.test.ts: inline",
      "syntax only.test.ts",
    ]);
    expect(outline(made.test())).not.toContain("passed only.test.ts: g › a");
    const snapshots = path.join(made.checkout, "__snapshots__/snap.test.ts.snap");
    expect(fs.existsSync(snapshots) ? fs.readFileSync(snapshots, "utf8") : "").not.toContain("exports[");
  });

  test("syntax, load and crash are told apart, even where Bun's report has nothing", () => {
    const files = {
      "code.ts": "export const a = 1;",
      "broken.ts": "export const = ;",
      "throws.ts": 'throw new Error("boom");',
      "crash-hook.test.ts": file('beforeAll(() => { throw new Error("boom"); }); test("t", () => {});'),
      "crash-late.test.ts": file(
        'test("t", () => { setTimeout(() => { throw new Error("boom"); }); }); afterAll(() => Bun.sleep(50));',
      ),
      "load-export.test.ts": 'import { b } from "./code.ts"; b();',
      "load-module.test.ts": 'import "./gone.ts";',
      "load-other.test.ts": 'import "./broken.ts";',
      "load-other-again.test.ts": 'import "./broken.ts";',
      "load-own.test.ts": 'throw new Error("boom");',
      "load-package.test.ts": 'import "ms";',
      "load-throws.test.ts": 'import "./throws.ts";',
      "load-throws-again.test.ts": 'import "./throws.ts";',
      "syntax é.test.ts": file('test("t", () => {'),
      "syntax-twice.test.ts": "export const = ;",
    };
    const { faults, complete } = run(files);
    const expected = Object.keys(files).filter((name) => name.includes(".test."));
    expect(complete).toBe(true);
    expect(faults.map(({ kind, file }) => `${kind} ${file}`).sort()).toEqual(
      expected.map((name) => `${/^[a-z]+/.exec(name)![0]} ${name}`).sort(),
    );
  });

  test("odd paths reach the runner as data", () => {
    const names = ["-a.test.ts", "t/[id] ü.test.ts"];
    const result = run({ ...Object.fromEntries(names.map((name) => [name, good])), "t/-a.test.ts": bad }, names);
    expect(outline(result)).toEqual(names.map((name) => `passed ${name}: works`));
  });

  test("preloads, variables and filters are kept, and thresholds and what narrows or reformats are dropped", () => {
    const result = run({
      "package.json": manifest(
        "WHO=me bun test --preload ./two.ts --timeout 9000 --watch --bail -t nope --parallel 2 spec/*.ts",
      ),
      "bunfig.toml":
        '[test]\npreload = "./one.ts"\ncoverage = true\ncoverageThreshold = 1.0\n[test.reporter]\njunit = "own.xml"',
      "one.ts": "globalThis.one = 1;",
      "two.ts": "globalThis.two = 2;",
      "code.ts": "export function unused() {\n  return 1;\n}",
      "spec/a.test.ts": file('import "../code.ts"; test(process.env.WHO, () => expect(one + two).toBe(3));'),
      "other.test.ts": bad,
    });
    expect(outline(result)).toEqual(["passed spec/a.test.ts: me"]);
    expect(result.exitedClean).toBe(true);
  });

  test("in a workspace each test runs once, under its own package's config", () => {
    const made = projectOf("bun", {
      "package.json": { workspaces: ["packages/*"] },
      "packages/own/package.json": {},
      "packages/own/bunfig.toml": '[test]\npreload = ["./up.ts"]',
      "packages/own/up.ts": 'globalThis.WHO = "own";',
      "packages/own/a.test.ts": file("test(WHO, () => {});"),
      "packages/plain/package.json": {},
      "packages/plain/a.test.ts": good,
    });
    const own = "passed packages/own/a.test.ts: own";
    expect(outline(made.test())).toEqual(["passed packages/plain/a.test.ts: works", own]);
    expect(outline(made.test(["packages/own/a.test.ts"]))).toEqual([own]);
  });
});

test("a target that the project's own run would not find is refused with a remedy", () => {
  const problem = (target: string) =>
    profileOf("bun").toolchain.targetProblem(contextOf({ "bunfig.toml": '[test]\nroot = "./src"' }), target);
  expect(problem("src/a.test.ts")).toBeUndefined();
  expect(problem("src/a.ts")).toMatch(/Name it/);
  expect(problem("tests/a.test.ts")).toMatch(/bunfig\.toml/);
});
