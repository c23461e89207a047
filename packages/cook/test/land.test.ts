import { readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { land } from "../src/index.js";
import { branchOf, codeFor, epicOf, planOf, project, sliceOf, testFile } from "./project.js";

async function cooked(files: Record<string, string> = {}, plan = planOf([sliceOf("a")])) {
  const app = project(files);
  const run = await app.cook(plan);
  const landIt = () => land({ dir: app.dir, env: app.env });
  /** The code of a refusal that must have changed nothing. */
  async function refused() {
    const before = app.state();
    const result = await landIt();
    expect(app.state()).toEqual(before);
    return result.ok ? result.how : `${result.findings[0]!.code}: ${result.findings[0]!.message}`;
  }
  return { app, branch: branchOf(run), landIt, refused };
}

test("a branch that has not moved is fast-forwarded, beside untracked files, and only once", async () => {
  const { app, branch, landIt } = await cooked();
  app.write({ "plan.yaml": "" });

  expect(await landIt()).toMatchObject({
    ok: true,
    onto: "main",
    how: "fast-forward",
    commit: app.git("rev-parse", branch),
  });
  expect(app.git("status", "--short")).toBe("?? plan.yaml");
  expect(readFileSync(path.join(app.dir, "src/a.mjs"), "utf8")).toContain('"a"');
  expect(await landIt()).toMatchObject({ ok: true, how: "already" });
});

test("a run whose branch was removed before it landed says how to bring that back as it was delivered", async () => {
  const { app, branch, landIt } = await cooked();
  const delivered = app.git("rev-parse", branch);
  app.git("branch", "--delete", "--force", branch);
  expect(await landIt()).toMatchObject({
    findings: [{ code: "no-branch", hint: `Bring it back: git branch ${branch} ${delivered}` }],
  });
});

test("a dirty tree, a detached HEAD, a file in the way, a conflict and another history are each refused", async () => {
  const { app, refused } = await cooked();
  app.write({ "src/base.mjs": "// Unsaved.\n" });
  expect(await refused()).toMatch(/^dirty-tree: .*src\/base\.mjs/);
  app.git("checkout", "--quiet", "--force", "--detach");
  expect(await refused()).toMatch(/^detached-head/);
  app.git("checkout", "--quiet", "main");

  app.write({ "src/a.mjs": "// Mine.\n", ".git/info/exclude": "src/a.mjs\n" });
  expect(await refused()).toMatch(/^checkout-refused: [^]*src\/a\.mjs/);
  expect(readFileSync(path.join(app.dir, "src/a.mjs"), "utf8")).toBe("// Mine.\n");
  app.commit({ ".git/info/exclude": "" });
  expect(await refused()).toMatch(/^conflict: .*src\/a\.mjs/);
  app.git("checkout", "--quiet", "--orphan", "other");
  app.commit({}, "Another start");
  expect(await refused()).toMatch(/^other-history/);
});

test("a branch that has moved is verified again: a merge that fails is refused, and one that passes lands", async () => {
  const { app, branch, landIt, refused } = await cooked();
  app.commit({
    "tests/alone.test.mjs": testFile('import fs from "node:fs";', { alone: 'assert.ok(!fs.existsSync("src/a.mjs"))' }),
  });
  expect(await refused()).toMatch(/^merge-fails: [^]*alone fails/);

  const mine = app.commit({ "tests/alone.test.mjs": null, "README.md": "Mine.\n" });
  expect(await landIt()).toMatchObject({ ok: true, how: "verified" });
  expect(app.git("log", "-1", "--format=%P")).toBe(`${mine} ${app.git("rev-parse", branch)}`);
  expect(app.git("status", "--short")).toBe("");
});

test("a gate that the branch has gained counts, and a test that already fails there is said", async () => {
  const { app, refused } = await cooked();
  app.commit({ "brunch.yaml": "gates: [{ name: none, run: test ! -f src/a.mjs }]\n" });
  expect(await refused()).toMatch(/^merge-fails: [^]*"none"/);

  app.commit({ "brunch.yaml": null, "tests/mine.test.mjs": testFile("", { mine: "assert.fail()" }) });
  const news: string[] = [];
  expect(await land({ dir: app.dir, env: app.env, onNews: (text) => news.push(text) })).toMatchObject({ ok: true });
  expect(news.join()).toMatch(/failed on your branch before the merge, and still do: .*mine/);
});

test("the probe is run again too", async () => {
  const server = (status: number) =>
    `(await import("node:http")).createServer((_, s) => s.writeHead(${status}).end()).listen(process.env.PORT);\n`;
  const probe = { boot: ["node", "server.mjs"], readyPath: "/", featurePath: "/a" };
  const { app, refused } = await cooked(
    { "server.mjs": server(200) },
    planOf([sliceOf("a")], { epics: [epicOf("e", { probe })] }),
  );
  app.commit({ "server.mjs": server(404) });

  expect(await refused()).toMatch(/^merge-fails: [^]*GET \/a answered 404/);
});

test("a commit that the user added to the run's branch is verified before it lands", async () => {
  const { app, branch, refused } = await cooked();
  app.git("checkout", "--quiet", branch);
  app.commit(codeFor("a", {}, "broken").write as Record<string, string>);
  app.git("checkout", "--quiet", "main");

  expect(await refused()).toMatch(/^merge-fails/);
});

test("a run that halted does not land", async () => {
  const app = project();
  await app.cook(planOf([sliceOf("a"), sliceOf("b")]), { b: { "code-writer": [{ result: { blocked: "Why?" } }] } });

  expect(await land({ dir: app.dir, env: app.env })).toMatchObject({
    ok: false,
    findings: [{ code: "not-completed" }],
  });
});
