import { readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { planOf, sliceOf } from "../../../tools/testing/random-plans.js";
import { writeFiles } from "../../../tools/testing/scratch-folder.js";
import { user } from "./user.js";

const SPEC = { "PRD.md": "# Values\n\n## Requirements\n\n- Export a.\u001b[2J\n\n## Future work\n\n- Export b.\n" };

test("spec show prints what was read, as text and as JSON", async () => {
  const me = user(SPEC);
  const { stdout } = await me.brunch("spec", "show", "PRD.md");

  expect(stdout).toMatch(/^Values \(prd\)\n\nrequirements \(1\)\n {2}R1 +Export a\.[^]*1 requirement to build/);
  expect(stdout).not.toContain("\u001b");
  expect((await me.json("spec", "show", "PRD.md")).value.items[0]).toMatchObject({
    code: "R1",
    source: { file: "PRD.md", line: 5 },
  });
});

test("plan --no-model writes a plan that check scores, and --fix repairs", async () => {
  const me = user(SPEC);
  const file = path.join(me.dir, "plan.yaml");
  expect(await me.brunch("plan", "PRD.md", "--no-model")).toMatchObject({
    exit: 0,
    stdout: expect.stringMatching(/reject[^]*expected with --no-model[^]*Wrote plan\.yaml/),
  });
  const sound = readFileSync(file, "utf8");
  writeFiles(me.dir, { "plan.yaml": sound.replace("mode: brownfield", "mode: Brownfield") });

  expect(await me.brunch("check", "plan.yaml")).toMatchObject({
    exit: 2,
    stdout: "1 fault can be repaired: brunch check plan.yaml --fix\n",
  });
  expect((await me.json("check", "plan.yaml", "--fix")).value).toMatchObject({
    ok: true,
    repairs: [{ path: ["mode"] }],
    score: { verdict: expect.any(String) },
  });
  expect(readFileSync(file, "utf8")).toBe(sound);
});

test("a revision is shown, and with no terminal is made only with --yes", async () => {
  const me = user();
  const edits = [
    { op: "set_field", id: "a", field: "definition", value: "Smaller." },
    { op: "add_epic", epic: { id: "spare", summary: "Spare" } },
  ];
  const [, ...agent] = me.plan(planOf([sliceOf("a")]), { plan: { reviser: [{ result: { edits } }] } });

  expect(await me.brunch("plan", "--revise", "shrink a", ...agent)).toMatchObject({
    exit: 1,
    stderr: expect.stringMatching(/^\+.*Smaller\.[^]*^warning: .*empty-epic/m),
  });
  expect((await me.brunch("plan", "--revise", "shrink a", "--yes", ...agent)).exit).toBe(0);
  expect(readFileSync(path.join(me.dir, "plan.yaml"), "utf8")).toContain("Smaller.");
});

test("serve --land on a dirty tree delivers the branch and exits 1, and land finishes the job", async () => {
  const me = user(SPEC);
  const result = {
    epics: [{ id: "e", summary: "E" }],
    slices: [{ id: "a", epic_id: "e", definition: "A", derived_from: ["R1"] }],
  };
  const [, ...agent] = me.plan(planOf([sliceOf("a")]), { plan: { planner: [{ result }] } });
  writeFiles(me.dir, { "src/base.mjs": "// Unsaved.\n" });

  expect(await me.json("serve", "PRD.md", "--land", ...agent)).toMatchObject({
    exit: 1,
    value: { status: "completed", landing: { ok: false, findings: [{ code: "dirty-tree" }] } },
  });
  me.git("checkout", "--", ".");
  expect(await me.brunch("land")).toMatchObject({ exit: 0, stdout: expect.stringContaining("Landed on main") });
  expect(me.files("main")).toContain("src/a.mjs");

  await me.brunch("clean");
  for (const command of ["status", "resume", "land"]) {
    const { exit, stdout } = await me.brunch(command);
    expect([command, exit, stdout]).toEqual([command, 0, expect.stringContaining("main already holds the run")]);
    expect(stdout).not.toMatch(/brunch land|\.\.cook\//);
  }
});

test("serve closes with the requirements that it did not build", async () => {
  const me = user({ "PRD.md": "# Values\n\n## Requirements\n\n- Export a.\n- Be quick.\n" });
  const result = {
    epics: [{ id: "e", summary: "E" }],
    slices: [{ id: "a", epic_id: "e", definition: "A", derived_from: ["R1"] }],
    non_buildable: ["R2"],
  };
  const [, ...agent] = me.plan(planOf([sliceOf("a")]), { plan: { planner: [{ result }] } });

  expect(await me.brunch("serve", "PRD.md", ...agent)).toMatchObject({
    exit: 0,
    stdout: expect.stringMatching(/completed[^]*did not build 1 requirement of the spec:\n {2}R2: Be quick\./),
  });
});
