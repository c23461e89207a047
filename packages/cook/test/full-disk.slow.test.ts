import { execFile } from "node:child_process";
import { mkdirSync, readdirSync, renameSync, rmSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { describe, expect, test } from "vitest";
import type { Filled, Filling } from "../../../tools/faults/fill-disk.js";
import { writeFiles } from "../../../tools/testing/scratch-folder.js";
import { scriptFor, type Turns } from "../../../tools/testing/scripted-edits.js";
import { hasTool } from "../../../tools/testing/tool-availability.js";
import { readRun } from "../../run-store/src/read-run.js";
import { branchOf, planOf, project, refusal, sliceOf } from "./project.js";

const plan = planOf([sliceOf("a"), sliceOf("b", { depends_on: ["a"] })]);
const DRIVER = fileURLToPath(new URL("../../../tools/faults/fill-disk.ts", import.meta.url));

type App = ReturnType<typeof project>;

/** Cooks with no retry to spare and 8 MiB mounted on `disk`, which must stop the run when full and let it go on after. */
async function survivesFilling(app: App, { disk, at, turns }: { disk: string; at: string; turns?: Turns }) {
  const before = app.state();
  mkdirSync(disk, { recursive: true });
  writeFiles(app.outside, { "script.json": scriptFor(plan.slices, turns) });
  const agent = `script:${path.join(app.outside, "script.json")}`;
  const filling: Filling = {
    options: { dir: app.dir, env: app.env, plan, agent, confine: "off", maxRetries: 0 },
    filler: path.join(disk, "filler"),
    at,
  };
  const mount = ["--dev-bind", "/", "/", "--die-with-parent", "--size", String(8 << 20), "--tmpfs", disk];
  const driver = [process.execPath, "--conditions=@brunchkit/source", "--import=tsx", DRIVER, JSON.stringify(filling)];
  const { stdout } = await promisify(execFile)("bwrap", [...mount, ...driver]);
  const { error, run, steps } = JSON.parse(stdout) as Filled;

  expect(error).toMatchObject({
    kind: "environment",
    findings: [{ message: expect.stringMatching(/no space left/), hint: expect.stringContaining("brunch resume") }],
  });
  expect(error!.findings[0]!.message).toContain(disk);
  expect(app.files(branchOf(run))).toEqual(expect.arrayContaining(["src/a.mjs", "src/b.mjs"]));
  expect(steps.b).toEqual(steps.a);
  expect(steps.b!.filter((step) => step.startsWith("write"))).toEqual(["write-tests written", "write-code written"]);
  expect([app.git("fsck", "--no-dangling"), app.state()]).toEqual(["", before]);
}

describe.skipIf(!hasTool("bwrap"))("a full disk is named, spends no retry, and is resumed from", () => {
  test.each(["start", "write-code"])("under the run's folder, at %s", async (at) => {
    const app = project();
    await survivesFilling(app, { disk: path.join(app.dir, ".git/brunch"), at });
  });

  test.each(["write-code", "land"])("under BRUNCH_HOME, at %s", async (at) => {
    const app = project();
    await survivesFilling(app, { disk: app.env.BRUNCH_HOME!, at });
  });

  test("under BRUNCH_HOME, when all that shows is a failing test", async () => {
    const app = project();
    const disk = app.env.BRUNCH_HOME!;
    const once = JSON.stringify(path.join(app.outside, "once"));
    const fill = `import fs from "node:fs";
      if (!fs.existsSync(${once})) {
        fs.writeFileSync(${once}, "");
        fs.writeFileSync(${JSON.stringify(path.join(disk, "filler"))}, Buffer.alloc(8 << 20));
      }`;
    app.commit({ "src/fill.mjs": fill });
    const code = 'import "./fill.mjs";\nexport const value = "b";\n';
    const turns = { b: { "code-writer": [{ write: { "src/b.mjs": code } }] } };
    await survivesFilling(app, { disk, at: "never", turns });
  });
});

describe("a folder that cannot be written is named, and the run goes on once it can be", () => {
  test("BRUNCH_HOME", async () => {
    const app = project();
    writeFiles(app.outside, { state: "A file in the way." });
    const error = await refusal(app.cook(plan, {}, { maxRetries: 0 }));

    expect(error).toMatchObject({ kind: "environment", findings: [{ hint: expect.stringContaining("BRUNCH_HOME") }] });
    expect(error.message).toContain(app.env.BRUNCH_HOME);
    expect((await refusal(app.resume())).message).toContain(app.env.BRUNCH_HOME);
    rmSync(app.env.BRUNCH_HOME!);
    branchOf(await app.resume());
  });

  test.each(["logs", "report.md"])("%s in the run's folder", async (name) => {
    const app = project();
    const runs = path.join(app.dir, ".git/brunch/runs");
    const obstacle = () => path.join(runs, readdirSync(runs)[0]!, name);
    const block = () => writeFiles(obstacle(), { [name === "logs" ? "b" : "file"]: "In the way." });
    const error = await refusal(app.cook(plan, {}, { maxRetries: 0, onProgress: block }));

    expect(error).toMatchObject({ kind: "environment", findings: [{ code: "cannot-record" }] });
    expect(error.message).toContain(obstacle());
    expect((await readRun({ dir: app.dir, env: app.env })).status).toBe("interrupted");
    renameSync(obstacle(), path.join(app.outside, "moved"));
    branchOf(await app.resume());
  });
});
