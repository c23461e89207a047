import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import path from "node:path";
import { type Aftermath, aftermathOf } from "./aftermath.js";
import { type Line, parseLines, stepsByUnit, wholeLines } from "./journal-lines.js";
import { live, type Moment } from "./life.js";
import { PLAN } from "./six-slices.js";
import { setStage, type Stage } from "./stage.js";
import { survivorsIn } from "./survivors.js";
import type { Trial } from "./trial.js";

/** Kills a six-slice run again and again. Each must end as one that was left alone does, and never touch the checkout. */
export async function killCook({ cli, scratch, random, tally }: Trial): Promise<void> {
  let startUpMs = 0;
  const calm = await carryThrough(setStage(path.join(scratch, "calm")), () => undefined);
  assert.deepEqual(calm.commits, [...PLAN.slices, ...PLAN.epics].map(({ id }) => id).sort());
  assert.deepEqual(calm.litter, []);
  while (tally.wantsMore()) {
    const stage = setStage(path.join(scratch, "run"));
    assert.deepEqual(await carryThrough(stage, () => (tally.wantsMore() ? drawMoment() : undefined)), calm);
    rmSync(stage.folder, { recursive: true });
    tally.endRound();
  }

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
        const cut = moment?.afterCtrlCMs === undefined ? underWay(parseLines(after), after === before) : ["Ctrl-C"];
        tally.count(cut);
      }
      before = after;
    }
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
