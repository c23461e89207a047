import { chmodSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { readRun } from "../../run-store/src/read-run.js";
import {
  branchOf,
  codeFor,
  epicOf,
  inClone,
  logOf,
  planOf,
  reportOf,
  project,
  sliceOf,
  stepsOf,
  tasksOf,
  testFile,
  testsFor,
} from "./project.js";

test("a diamond is delivered as one commit a slice, and a dirty checkout is left as it was", async () => {
  const app = project();
  app.write({ "src/base.mjs": "export const base = 2;\n", "notes.txt": "mine\n" });
  const before = app.state();
  const after = (id: string, ...depends_on: string[]) => sliceOf(id, { depends_on });
  const run = await app.cook(planOf([after("d", "b", "c"), after("a"), after("b", "a"), after("c", "a")]));

  const branch = branchOf(run);
  expect(app.state()).toEqual(before);
  expect(readFileSync(path.join(app.dir, "src/base.mjs"), "utf8")).toContain("base = 2");
  expect(run.warnings.join()).toMatch(/Uncommitted edits are not included.*src\/base\.mjs/);
  const units = app.git(
    "log",
    "--reverse",
    "--format=%(trailers:key=Brunch-Unit,valueonly,separator=)",
    `main..${branch}`,
  );
  expect(units.split("\n").join("")).toMatch(/^a(bc|cb)d$/);
  expect(app.git("log", "-1", "--format=%B", branch)).toMatch(
    /^Export value "d" from src\/d\.mjs\n\nTests:\n- tests\/d\.test\.mjs\n[^]*Brunch-Verified: whole suite/,
  );
  expect(inClone(run, "node --test --test-reporter=tap", app.env)).toMatch(/# pass 5\n# fail 0/);
  expect(readdirSync(path.join(app.env.BRUNCH_HOME!, "worktrees"))).toEqual([]);
  expect(await readRun({ dir: app.dir, env: app.env })).toEqual(run);
});

test("a dependent builds on an edit to a tracked file, across epics too, from any subfolder", async () => {
  const app = project({ "log.txt": "base\n" });
  const logs = (id: string) => ({ "code-writer": [{ ...codeFor(id), append: { "log.txt": `${id}\n` } }] });
  const plan = planOf([sliceOf("c", { epic_id: "later" }), sliceOf("b", { depends_on: ["a"] }), sliceOf("a")], {
    epics: [epicOf("e"), epicOf("later", { depends_on: ["e"] })],
  });
  const run = await app.cook(plan, { a: logs("a"), b: logs("b"), c: logs("c") }, { dir: path.join(app.dir, "src") });

  expect(app.show(branchOf(run), "log.txt")).toBe("base\na\nb\nc\n");
  expect(run.folder).toBe(path.join(app.dir, ".git/brunch/runs", run.runId));
});

test("hooks, a broken signer, a newer index and git's own variables change nothing", async () => {
  const app = project({}, { name: "café (v2) 앱" });
  for (const hook of ["pre-commit", "post-checkout", "reference-transaction"]) {
    app.write({ [`.git/hooks/${hook}`]: "#!/bin/sh\nexit 1\n" });
    chmodSync(path.join(app.dir, ".git/hooks", hook), 0o755);
  }
  app.git("config", "commit.gpgsign", "true");
  app.git("config", "gpg.program", "false");
  app.git("update-index", "--index-version", "4");
  const before = app.state();
  const gitDir = path.join(app.dir, ".git");
  const env = { ...app.env, GIT_DIR: gitDir, GIT_INDEX_FILE: `${gitDir}/index`, NODE_TEST_CONTEXT: "child-v8" };
  const run = await app.cook(
    planOf([sliceOf("a")]),
    { a: { "code-writer": [codeFor("a", {}, "no"), codeFor("a")] } },
    { env },
  );

  expect(app.show(branchOf(run), "src/a.mjs")).toContain('"a"');
  expect(run.slices[0]!.attempts).toBe(2);
  expect(run.warnings.join()).toMatch(/sign/i);
  expect(app.state()).toEqual(before);
});

test("tests that the user wrote are used as they are", async () => {
  const app = project(testsFor("a").write as Record<string, string>);
  const run = await app.cook(planOf([sliceOf("a")]));

  expect(app.git("diff", "--name-only", "main", branchOf(run))).toBe("src/a.mjs");
  expect(tasksOf(run, "a")).not.toContain("test-writer-1");
});

test("an epic's tests are written once its slices have landed, and what they find is repaired", async () => {
  const app = project();
  const target = "tests/whole.test.mjs";
  const whole = testFile('import * as a from "../src/a.mjs";', { whole: "assert.equal(a.wired, true)" });
  const plan = planOf([sliceOf("a")], {
    epics: [epicOf("e", { verification: [{ kind: "integration-test", target }] })],
  });
  const run = await app.cook(plan, {
    e: {
      "test-writer": [{ write: { [target]: whole } }],
      "code-writer": [{ append: { "src/a.mjs": "export const wired = true;\n" } }],
    },
  });

  expect(app.git("log", "-1", "--format=%s", branchOf(run))).toBe("Repair what the checks of e found");
  expect(stepsOf(run, "e")).toEqual(expect.arrayContaining(["green failed", "write-code written", "land landed"]));
  expect(inClone(run, "node --test --test-reporter=tap", app.env)).toMatch(/# pass 3\n# fail 0/);
});

test("a plan's text reaches the commit as text", async () => {
  const app = project();
  const definition = `--amend $(touch ${app.outside}/ran) \u001b[31m${"long ".repeat(30)}\nSecond line.`;
  const run = await app.cook(planOf([sliceOf("a", { definition })]));

  const [subject, ...body] = app.git("log", "-1", "--format=%B", branchOf(run)).split("\n");
  expect(subject).toBe("Add a.mjs");
  expect(body.join("\n")).toContain("--amend $(touch");
  expect(body.join("\n")).toContain("Second line.");
  expect(body.join("\n")).not.toContain("\u001b");
  expect(readdirSync(app.outside)).not.toContain("ran");
});

test("a repository with no project yet gets the profile's scaffold as the branch's first commit", async () => {
  const app = project({}, { base: { "README.md": "Ours.\n", ".gitignore": ".env" } });
  const run = await app.cook(planOf([sliceOf("a")]));

  expect(app.git("log", "--reverse", "--format=%s", `main..${branchOf(run)}`)).toMatch(/^Start the project\nExport/);
  expect(app.show(run.branch!, ".gitignore")).toMatch(/^\.env\nnode_modules/);
  expect(inClone(run, "npm test -- --test-reporter=tap", app.env)).toContain("# pass 1");
});

test("brunch.yaml names an agent for a role, and --agent takes them all", async () => {
  const reviews = {
    version: 1,
    units: { "*": { reviewer: [{ result: { findings: [{ severity: "nit", title: "A second opinion." }] } }] } },
  };
  const app = project({
    "brunch.yaml": "agent: script:../script.json\nagents: { reviewer: script:other.json }\n",
    "other.json": JSON.stringify(reviews),
  });
  const plan = planOf([sliceOf("a")]);

  expect(reportOf(await app.cook(plan))).not.toContain("A second opinion.");
  const mixed = await app.cook(plan, {}, { agent: undefined });
  expect(reportOf(mixed)).toContain("A second opinion.");
  expect(mixed.agent.label).toBe(
    "scripted (script.json) as test-writer, code-writer; scripted (other.json) as reviewer",
  );
});

test("a unit's tests are evidence only for the criteria that it serves, and for those that no slice does", async () => {
  const criterion = (id: string, ...verifies: string[]) => ({ id, content: `Criterion | ${id}`, verifies });
  const spec = {
    requirements: ["R1", "R2", "R3"].map((id) => ({ id, content: id })),
    criteria: [criterion("AC1", "R1"), criterion("AC2", "R2"), criterion("AC3", "R3"), criterion("AC4")],
    constraints: [],
  };
  const slices = [
    sliceOf("a", { derived_from: ["R1"] }),
    sliceOf("docs", { derived_from: ["R2"], expect_red: false, verification: [] }),
    sliceOf("stuck", { derived_from: ["R3"] }),
  ];
  const run = await project().cook(planOf(slices, { spec }), {
    a: { "test-writer": [{ ...testsFor("a"), result: { covers: { AC1: ["a"], AC2: ["a"], AC4: ["a"] } } }] },
    stuck: { "test-writer": [{ result: { blocked: "Why?" } }] },
  });

  expect(reportOf(run).match(/^\| AC.*/gm)).toEqual([
    "| AC1: Criterion \\| AC1 | verified, but not in a final check | `tests/a.test.mjs` › a |",
    "| AC2: Criterion \\| AC2 | **unverified**: no passing test, probe step or example is named for it | – |",
    "| AC3: Criterion \\| AC3 | **unverified**: not built: stuck | – |",
    "| AC4: Criterion \\| AC4 | verified, but not in a final check | `tests/a.test.mjs` › a |",
  ]);
  expect(reportOf(run)).toContain("Unverified criteria: `AC2`, `AC3`.");
  expect(logOf(run, "a", "test-writer-1")).toMatch(/- AC1: [^]*Criteria of the whole spec[^]*- AC4: /);
});
