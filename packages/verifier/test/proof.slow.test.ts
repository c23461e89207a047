import { customProfile } from "@brunchkit/toolchain-profiles/internal";
import * as Effect from "effect/Effect";
import { expect, test } from "vitest";
import { writeFiles } from "../../../tools/testing/scratch-folder.js";
import type { VerifierOptions } from "../src/index.js";
import { manifest, type TestProject, testFile, testProject } from "./project.js";

const works = { "test/a.test.js": testFile({ works: "" }) };

/** "proved", or the code of the refusal and its cure. */
const proofOf = (project: TestProject, options: Partial<VerifierOptions> = {}, targets: string[] = []) =>
  project.verify({ test: undefined, ...options }, (verifier) =>
    verifier.prove(project.base, targets).pipe(
      Effect.as("proved"),
      Effect.catchTag("Unproved", ({ code, cure }) => Effect.succeed(`${code}: ${cure}`)),
    ),
  );

test("tests get their script's variables and PATH, and an old failure of the project's own is no obstacle", async () => {
  const project = testProject({
    "package.json": manifest({ version: "1.2.3" }),
    "test/a.test.js": testFile({ version: 'assert.equal(process.env.npm_package_version, "1.2.3")' }),
    "test/path.test.js": testFile({
      path: "assert(process.env.PATH.startsWith(`${process.cwd()}/node_modules/.bin`))",
    }),
    "test/b.test.js": testFile({ old: 'assert.fail("known bug")' }),
  });
  const { run } = await project.verify({ test: undefined }, (verifier) => verifier.prove(project.base, []));
  expect(run.tests.map(({ name, status }) => `${name} ${status}`)).toEqual([
    "version passed",
    "old failed",
    "path passed",
  ]);
});

test("some test must pass, unless the only tests are the plan's", async () => {
  const project = testProject({ "test/a.test.js": testFile({ breaks: "assert.fail()" }) });
  expect(await proofOf(project)).toMatch(/^no-passing-test/);
  expect(await proofOf(project, {}, ["test/a.test.js"])).toBe("proved");
});

test("a failure for want of a withheld variable or an ignored file names its setting, which cures it", async () => {
  const needs = { variable: "assert.ok(process.env.APP_MODE)", file: 'fs.readFileSync(".env")' };
  const project = testProject({ ...works, ".gitignore": ".env", "test/b.test.js": testFile(needs) }, { APP_MODE: "1" });
  writeFiles(project.repo.dir, { ".env": "A=1" });
  const env = { pass: ["APP_MODE"], set: {} };
  expect(await proofOf(project, { copy: [".env"] })).toMatch(/^environment-differs: Add APP_MODE to `env\.pass`/);
  expect(await proofOf(project, { env })).toMatch(/^environment-differs: List it under `copy`/);
  expect(await proofOf(project, { env, copy: [".env"] })).toBe("proved");
});

test("what a failing test imports is searched too, and the other tests of its file are not", async () => {
  const files = { ...works, ".gitignore": ".env", "src/config.js": "export const mode = process.env.APP_MODE;" };
  const [imports, beside] = [
    testFile({ breaks: "assert.ok(mode)" }, 'import { mode } from "../src/config.js";'),
    testFile({ breaks: "assert.fail()", other: "process.env.APP_MODE" }),
  ].map((text) => testProject({ ...files, "test/b.test.js": text }));
  for (const { repo } of [imports!, beside!]) writeFiles(repo.dir, { ".env": "APP_MODE=1" });
  expect(await proofOf(imports!)).toMatch(/^environment-differs: List it under `copy`/);
  expect(await proofOf(beside!)).toBe("proved");
});

test("a test that is skipped for want of a withheld variable is warned of", async () => {
  const project = testProject(
    { ...works, "test/b.test.js": testFile({ db: "process.env.DB_URL || t.skip()" }) },
    { DB_URL: "x" },
  );
  expect(await proofOf(project)).toBe("proved");
  expect(project.warnings).toEqual([expect.stringMatching(/db is skipped.*DB_URL/)]);
});

test("the project's own command must agree with the report, either way", async () => {
  const script = (text: string) => ({ "package.json": manifest({ scripts: { test: "sh test.sh" } }), "test.sh": text });
  const needsIt = { "test/b.test.js": testFile({ set: "assert.ok(process.env.FROM_THE_SCRIPT)" }) };
  const failing = testProject({ ...works, ...script("node --test && node more-tests.js") });
  const passing = testProject({ ...works, ...needsIt, ...script("FROM_THE_SCRIPT=1 node --test") });
  expect(await proofOf(failing)).toMatch(/^reports-disagree: .*`test: false`/);
  expect(await proofOf(passing)).toMatch(/^reports-disagree: .*`env`/);
});

test("a file that is no test, and that the project's own command passes over, is no disagreement", async () => {
  const project = testProject({
    ...works,
    "package.json": manifest({ scripts: { test: "sh test.sh" } }),
    "test.sh": "node --test test/a.test.js",
    "test/sample.js": "not a program",
  });
  expect(await proofOf(project)).toBe("proved");
});

test("a runner that passes a broken test is not believed", async () => {
  const project = testProject(works);
  const run = ["sh", "-c", `echo '<testsuite><testcase name="fine"/></testsuite>' >"$0"`, "{report}", "{file}"];
  const profile = customProfile({ run, tests: ["test/*.js"] });
  expect(await proofOf(project, { projects: [{ root: "", profile }] })).toMatch(/^failure-unseen/);
});
