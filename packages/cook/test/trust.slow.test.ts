import { rmSync, symlinkSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { writeFiles } from "../../../tools/testing/scratch-folder.js";
import { doctor } from "../../project/src/doctor/doctor.js";
import { inspectProject } from "../../project/src/inspect-project.js";
import type { Grant } from "../../project/src/trust/grants.js";
import { distrust, trust } from "../../project/src/trust/trust.js";
import { land } from "../src/index.js";
import { checkBeforePlanning } from "../src/propose/check-before-planning.js";
import { branchOf, planOf, project, refusal, sliceOf } from "./project.js";

const listed = (grants: readonly Grant[]) => grants.map(({ key, value }) => `${key}: ${value}`);

function cloned(settings: string) {
  const app = project({ "brunch.yaml": settings, ".gitignore": ".env\n" });
  app.write({ ".env": "" });
  const where = { dir: app.dir, env: app.env };
  /** What `trust` asks about. */
  async function asked(answer = false) {
    let shown: readonly Grant[] = [];
    await trust({ ...where, approve: (grants) => ((shown = grants), answer) });
    return listed(shown);
  }
  return { ...app, where, asked };
}

test.each([
  ["agent: command:sh agent.sh", ["agent: command:sh agent.sh"]],
  ["{ agent: 'anthropic:claude-haiku-5-5', agents: { reviewer: codex } }", ["agents.reviewer: codex"]],
  ["env: { pass: [A, 'B*'], set: { C: c } }", ["env.pass: A", "env.pass: B*"]],
  ["copy: [.env]", ["copy: .env"]],
  ["confine: { write: [~/a], read: [~/b], hide: [~/c] }", ["confine.write: ~/a", "confine.read: ~/b"]],
  ["confine: { network: host }", ["confine.network: host"]],
  ["services: { up: ./db up }", ["services: ./db up"]],
  ["prices: { claude-opus-5-6: { input: 0, output: 0 } }", ['prices: claude-opus-5-6 {"input":0,"output":0}']],
  ["prices: { claude-opus-5-6: { input: 9, output: 99 }, my-own: { input: 0, output: 0 } }", []],
  ["{ setup: make, gates: [], confine: { network: private } }", []],
])("of %j, trust is asked for %j", async (settings, expected) => {
  expect(await cloned(settings).asked()).toEqual(expected);
});

test("trust is for one repository and the values that were seen, and can be taken back", async () => {
  const app = cloned("env: { pass: [A] }");
  await app.asked(true);
  expect(await app.asked()).toEqual([]);
  const other = cloned("env: { pass: [A] }");
  Object.assign(other.env, app.env);
  expect(await other.asked()).toEqual(["env.pass: A"]);
  app.write({ "brunch.yaml": "# A comment.\nenv: { pass: [B, A] }" });
  expect(await app.asked()).toEqual(["env.pass: B"]);
  await distrust(app.where);
  expect(await app.asked()).toEqual(["env.pass: B", "env.pass: A"]);
});

test("a path that has become a link is asked about again, with where it leads", async () => {
  const app = cloned("copy: [.env]");
  await app.asked(true);
  rmSync(path.join(app.dir, ".env"));
  symlinkSync(app.env["HOME"]!, path.join(app.dir, ".env"));
  expect(await app.asked()).toEqual([`copy: .env (which leads to ${app.env["HOME"]})`]);
});

test("a link in the checkout is asked about, though the user's own settings or their run's name it", async () => {
  const app = cloned("{}");
  writeFiles(app.env["HOME"]!, { ".config/brunch/brunch.yaml": "copy: [.env]\n", credentials: "" });
  const halts = { a: { "test-writer": [{ result: { blocked: "Which?" } }] } };
  await app.cook(planOf([sliceOf("a")]), halts, { replan: "off" });
  rmSync(path.join(app.dir, ".env"));
  symlinkSync("../home/credentials", path.join(app.dir, ".env"));
  expect(await app.asked()).toEqual([`copy: .env (which leads to ${app.env["HOME"]}/credentials)`]);
  await app.answer("a", { text: "This one." });
  expect((await refusal(app.resume())).findings).toMatchObject([{ code: "not-trusted" }]);
});

test("the user's own settings need no trust, and are joined with the repository's", async () => {
  const app = cloned("env: { pass: [A, B] }");
  const own = "agent: command:true\nenv: { pass: [A] }\ncopy: [.env, .env.elsewhere]\n";
  writeFiles(app.env["HOME"]!, { ".config/brunch/brunch.yaml": own });
  expect(await app.asked(true)).toEqual(["env.pass: B"]);
  expect((await (await inspectProject(app.where)).planner()).agent.label).toBe("command (true)");
  writeFiles(app.env["HOME"]!, { ".config/brunch/brunch.yaml": "agnet: x\n" });
  expect((await refusal(inspectProject(app.where))).findings).toMatchObject([
    { file: expect.stringContaining(".config/") },
  ]);
});

test("a command is refused only for what it would use", async () => {
  const app = cloned("{ agent: 'command:true', copy: [.env] }");
  const refused = { kind: "input", findings: [{ code: "not-trusted", hint: expect.stringContaining("brunch trust") }] };
  expect(await refusal((await inspectProject(app.where)).planner())).toMatchObject(refused);
  const own = { ...app.where, agent: "command:false", confine: "off" } as const;
  expect((await (await inspectProject(own)).planner()).agent.label).toBe("command (false)");
  expect(await refusal(checkBeforePlanning({ ...own, mode: "brownfield" }))).toMatchObject(refused);
  const statusOf = async (quick: boolean) =>
    (await doctor({ ...own, quick })).checks.find(({ name }) => name === "trust")?.status;
  expect([await statusOf(false), await statusOf(true)]).toEqual(["error", "warning"]);
});

test("approving a run gives trust, refusing it gives none, and landing does not take up new settings unseen", async () => {
  const app = cloned("env: { pass: [A] }");
  const plan = planOf([sliceOf("a")]);
  let shown: string[] = [];
  await refusal(app.cook(plan, {}, { approve: ({ untrusted }) => ((shown = listed(untrusted)), false) }));
  expect([shown, await app.asked()]).toEqual([["env.pass: A"], ["env.pass: A"]]);
  branchOf(await app.cook(plan, {}, { review: "off" }));
  expect(await app.asked()).toEqual([]);

  const head = app.commit({ "brunch.yaml": "env: { pass: [A, B] }" });
  expect((await refusal(land(app.where))).message).toContain('env.pass: "B"');
  expect(app.git("rev-parse", "HEAD")).toBe(head);
});
