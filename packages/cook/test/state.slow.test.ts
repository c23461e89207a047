import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { writeFiles } from "../../../tools/testing/scratch-folder.js";
import { scriptFor } from "../../../tools/testing/scripted-edits.js";
import { readRun } from "../../run-store/src/read-run.js";
import { land } from "../src/index.js";
import { previewResume } from "../src/resume/preview-resume.js";
import { branchOf, planOf, project, refusal, sliceOf } from "./project.js";

const plan = planOf([sliceOf("a")]);
const asks = { result: { blocked: "Which?" } };

test("a run outlives git clean, and another worktree resumes it with its own plan and lands it, once it is named", async () => {
  const app = project();
  const linked = path.join(app.outside, "linked");
  app.git("worktree", "add", "--quiet", "-b", "other", linked);
  app.write({ "plan.yaml": JSON.stringify(plan) });
  writeFiles(app.outside, { "script.json": scriptFor(plan.slices, { a: { "code-writer": [asks] } }) });
  const agent = `script:${path.join(app.outside, "script.json")}`;
  const { runId: run, status } = await app.start(undefined, { agent, replan: "off", confine: "off" });
  expect([status, app.git("status", "--porcelain", "--ignored")]).toEqual(["halted", "?? plan.yaml"]);
  app.git("clean", "-ffdx", "--exclude", "plan.yaml");

  const there = { dir: linked, env: app.env };
  writeFiles(linked, { "plan.yaml": JSON.stringify(planOf([sliceOf("another")])), "brunch.yaml": "nonsense: 1\n" });
  expect((await refusal(land(there))).findings).toMatchObject([
    { code: "no-runs", hint: expect.stringContaining(run) },
  ]);
  expect((await readRun({ ...there, run })).planFile).toBe(path.join(app.dir, "plan.yaml"));
  await app.answer("a", { ...there, run, text: "This one." });
  writeFiles(app.outside, { "script.json": scriptFor(plan.slices) });
  const resumed = await app.resume({ ...there, run, reloadSettings: true });
  expect(app.files(branchOf(resumed))).toContain("src/a.mjs");

  writeFiles(linked, { "plan.yaml": null, "brunch.yaml": null });
  expect(await land({ ...there, run })).toMatchObject({ ok: true, onto: "other" });
  expect(app.files("main")).not.toContain("src/a.mjs");
});

test("the run of a worktree that was removed goes on in another, which is said, and its kept plan can be edited", async () => {
  const app = project();
  const linked = path.join(app.outside, "linked");
  app.git("worktree", "add", "--quiet", "--detach", linked);
  const run = await app.cook(plan, { a: { "code-writer": [asks] } }, { dir: linked, replan: "off", confine: "off" });
  app.git("worktree", "remove", linked);

  const { planFile } = await readRun({ dir: app.dir, env: app.env });
  expect(planFile).toBe(path.join(run.folder, "plan.yaml"));
  writeFileSync(planFile, readFileSync(planFile, "utf8").replace(plan.slices[0]!.definition, "Say it otherwise."));
  expect(await previewResume({ dir: app.dir, env: app.env })).toMatchObject({ planEdited: true });
  expect((await app.resume()).warnings).toContainEqual(expect.stringContaining(`was begun in ${linked}`));
});

test("a greenfield run's state follows it into the repository that --out . makes", async () => {
  const app = project();
  const dir = path.join(app.outside, "new");
  mkdirSync(dir);
  const greenfield = { ...plan, mode: "greenfield", profile: "node-test" } as const;
  const run = await app.cook(greenfield, {}, { dir, out: dir, confine: "off" });
  expect([run.status, run.folder]).toEqual(["completed", expect.stringContaining(app.env["BRUNCH_HOME"]!)]);
  expect(readdirSync(dir)).not.toContain(".brunch");

  const folder = path.join(dir, ".git/brunch/runs", run.runId);
  expect(await readRun({ dir, env: app.env })).toMatchObject({ folder, planFile: path.join(folder, "plan.yaml") });
});
