// Kills the built CLI with SIGKILL at seeded random moments, resumes it each time, and checks that every run ends
// as one that was left alone does. Linux only. The seed fixes the moments drawn, and not how the system schedules.
//
//   npm run faults:kill -- [--kills 200] [--seed TEXT]
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { cpSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { type Aftermath, aftermathOf } from "./aftermath.js";
import { type Line, parseLines, stepsByUnit, wholeLines } from "./journal-lines.js";
import { live, type Moment } from "./life.js";
import { seeded } from "./seeded.js";
import { PLAN } from "./six-slices.js";
import { setStage, type Stage } from "./stage.js";
import { survivorsIn } from "./survivors.js";

const { values } = parseArgs({ options: { kills: { type: "string" }, seed: { type: "string" } } });
const [wanted, seed] = [Number(values.kills ?? 200), values.seed ?? randomBytes(4).toString("hex")];
assert(Number.isInteger(wanted) && wanted > 0, "--kills takes a whole number above 0.");
const [random, began] = [seeded(seed), Date.now()];
const scratch = realpathSync(mkdtempSync(path.join(tmpdir(), "brunch-kills-")));
console.log(`Seed ${seed}. If a check fails, the run is left in ${scratch}.`);

// A copy, as the bundle may be built again meanwhile.
for (const part of ["bin", "dist", "package.json"]) {
  const built = fileURLToPath(new URL(`../../apps/brunch-cli/${part}`, import.meta.url));
  cpSync(built, path.join(scratch, "cli", part), { recursive: true });
}
const cli = path.join(scratch, "cli/bin/brunch.js");

const hits = new Map<string, number>();
let [kills, runs, startUpMs] = [0, 0, 0];

const calm = await carryThrough(setStage(path.join(scratch, "calm")), () => undefined);
assert.deepEqual(calm.commits, [...PLAN.slices, ...PLAN.epics].map(({ id }) => id).sort());
assert.deepEqual(calm.litter, []);
while (kills < wanted) {
  const stage = setStage(path.join(scratch, `run-${(runs += 1)}`));
  assert.deepEqual(await carryThrough(stage, () => (kills < wanted ? drawMoment() : undefined)), calm);
  rmSync(stage.folder, { recursive: true });
  console.log(`Run ${runs} is sound, after ${kills} kills in all.`);
}
rmSync(scratch, { recursive: true });

const seconds = Math.round((Date.now() - began) / 1000);
console.log(`${kills} kills over ${runs} runs in ${seconds} s, seed ${seed}. Each delivered the tree ${calm.tree}.`);
console.log("What was under way (a kill may cut several steps):");
for (const [what, times] of [...hits].sort(([, a], [, b]) => b - a))
  console.log(`${String(times).padStart(5)} ${what}`);

function drawMoment(): Moment {
  // Start-up holds the claim on the run, the reclaiming of worktrees and the reconciling with git.
  if (random() < 0.2) return { lines: 0, delayMs: startUpMs * (0.5 + 0.6 * random()) };
  const afterCtrlCMs = random() < 0.15 ? 500 * random() : undefined;
  return { lines: 1 + Math.floor(24 * random()), delayMs: 400 * random() ** 2, afterCtrlCMs };
}

/** Takes one run to its end, through as many processes as that needs. */
async function carryThrough(stage: Stage, nextMoment: () => Moment | undefined): Promise<Aftermath> {
  const checkout = stage.checkout();
  for (let before = ""; ;) {
    const moment = nextMoment();
    const life = await live(cli, stage, moment);
    const after = wholeLines(stage.journal());
    startUpMs = life.startUpMs ?? startUpMs;
    assert.deepEqual(await survivorsIn(stage.folder), [], "A process outlived Brunch.");
    assert.deepEqual(stage.checkout(), checkout, "The user's checkout changed.");
    assert(after.startsWith(before), "The journal lost a line.");
    if (life.exitCode === 0) return aftermathOf(stage, path.dirname(stage.journal()));
    const obeyedCtrlC = moment?.afterCtrlCMs !== undefined && life.exitCode === 130;
    assert(life.killed || obeyedCtrlC, `Brunch exited with ${life.exitCode}:\n${life.output}`);
    if (life.killed) {
      kills += 1;
      const cut = moment?.afterCtrlCMs === undefined ? underWay(parseLines(after), after === before) : ["Ctrl-C"];
      for (const what of cut) hits.set(what, (hits.get(what) ?? 0) + 1);
    }
    before = after;
  }
}

function underWay(lines: readonly Line[], wroteNothing: boolean): string[] {
  if (wroteNothing) return ["start-up"];
  const steps = stepsByUnit(lines);
  if (steps["run"]?.at(-1) === "land landed") return ["delivery"];
  const own = stepsByUnit(lines.slice(lines.findLastIndex(({ type }) => type === "resumed") + 1));
  const open = Object.values(own).flatMap((each) => each.slice(-1).filter((step) => !step.includes(" ")));
  return open.length > 0 ? open : ["the baseline"];
}
