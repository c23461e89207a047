import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { writeFiles } from "../../../tools/testing/scratch-folder.js";
import { registryEnv } from "../../../tools/testing/registry-env.js";
import { branchOf, codeFor, inClone, logOf, planOf, project, refusal, sliceOf } from "./project.js";

const plan = planOf([sliceOf("a"), sliceOf("b", { depends_on: ["a"] })], { mode: "greenfield" });

/** A folder that is in no repository. */
function nowhere() {
  const app = project();
  writeFiles(app.outside, { "work/.keep": "" });
  return { app, dir: path.join(app.outside, "work"), out: path.join(app.outside, "out") };
}

test("--out becomes a repository with the result checked out", async () => {
  const { app, dir, out } = nowhere();
  const run = await app.cook(plan, {}, { dir, out });

  expect(run.repo).toBe(out);
  expect(app.git("-C", out, "status", "--short", "--branch")).toBe(`## ${branchOf(run)}`);
  expect(existsSync(path.join(out, "src/b.mjs"))).toBe(true);
  expect(inClone(run, "npm test -- --test-reporter=tap", app.env)).toContain("# pass 2");
});

test("a folder with files needs --force, which keeps them", async () => {
  const { app, dir, out } = nowhere();
  writeFiles(out, { "precious.txt": "mine\n" });
  expect((await refusal(app.cook(plan, {}, { dir, out }))).findings[0]).toMatchObject({ code: "out-not-empty" });

  branchOf(await app.cook(plan, {}, { dir, out, force: true }));
  expect(readFileSync(path.join(out, "precious.txt"), "utf8")).toBe("mine\n");
});

test("not even --force replaces a file that is not committed", async () => {
  const { app, dir, out } = nowhere();
  writeFiles(out, { "src/a.mjs": "mine\n" });
  expect((await refusal(app.cook(plan, {}, { dir, out, force: true }))).message).toContain("src/a.mjs");

  writeFiles(out, { "src/a.mjs": null, "NOTES.md": "mine\n" });
  const run = await app.cook(
    plan,
    { a: { "code-writer": [codeFor("a", { "NOTES.md": "theirs\n" })] } },
    { dir, out, force: true },
  );
  expect(run.problem).toContain("NOTES.md");
  expect(readFileSync(path.join(out, "NOTES.md"), "utf8")).toBe("mine\n");
  expect(app.git("-C", run.repo, "show", `${run.branch}:NOTES.md`)).toBe("theirs");
});

test("a slice may not change a path that only another slice declares", async () => {
  const { app, dir } = nowhere();
  const turns = [codeFor("a", { "src/b.mjs": "// mine now\n" }), { delete: ["src/b.mjs"] }];
  const run = await app.cook(plan, { a: { "code-writer": turns } }, { dir });

  branchOf(run);
  expect(logOf(run, "a", "code-writer-2")).toMatch(/src\/b\.mjs.*"b"/);
});

test("a plan that names no profile gets TypeScript and the real vitest", async () => {
  const { app, dir, out } = nowhere();
  const target = "tests/twice.test.ts";
  const slice = sliceOf("twice", { writes: ["src/twice.ts"], verification: [{ kind: "unit-test", target }] });
  const tests =
    'import { expect, test } from "vitest";\nimport { twice } from "../src/twice.js";\n\ntest("twice", () => expect(twice(4)).toBe(8));\n';
  const code = (body: string) => ({
    write: { "src/twice.ts": `export const twice = (n: number): number => ${body};\n` },
  });
  const env = { ...app.env, ...registryEnv() };
  const run = await app.cook(
    { ...planOf([slice], { mode: "greenfield" }), profile: undefined },
    { twice: { "test-writer": [{ write: { [target]: tests } }], "code-writer": [code("n + 2"), code("n * 2")] } },
    { dir, out, env },
  );

  expect(app.git("-C", out, "show", `${branchOf(run)}:src/twice.ts`)).toContain("n * 2");
  expect(logOf(run, "twice", "code-writer-2")).toContain("expected 6 to be 8");
});
