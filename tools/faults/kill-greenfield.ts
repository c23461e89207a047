import assert from "node:assert/strict";
import { existsSync, rmSync } from "node:fs";
import path from "node:path";
import { wholeLines } from "./journal-lines.js";
import { landingFolderOf, leftoversOf, namesIn } from "./leftovers.js";
import { live, type Moment } from "./life.js";
import { setStage, type Stage } from "./stage.js";
import { survivorsIn } from "./survivors.js";
import { oneOf, type Trial } from "./trial.js";
import { planWideChange } from "./wide-change.js";

/**
 * Kills a greenfield run as its repository is made, as it works, and as it writes `--out`, and resumes each time.
 * `--out` must end as if it had been left alone, and `clean --force` must remove all else.
 */
export async function killGreenfield(trial: Trial): Promise<void> {
  const calm = await carryThrough(trial, () => []);
  while (trial.tally.wantsMore()) {
    assert.equal(await carryThrough(trial, (stage) => drawMoments(stage, trial.random)), calm);
    trial.tally.endRound();
  }
}

const outOf = ({ folder }: Stage): string => path.join(folder, "out");
const reposOf = ({ env }: Stage): string[] => namesIn(path.join(env["BRUNCH_HOME"] ?? "", "repos"));

/** Gives the tree that was checked out. */
async function carryThrough({ cli, scratch, tally }: Trial, draw: (stage: Stage) => Moment[]): Promise<string> {
  const given = setStage(path.join(scratch, "stage"));
  const out = outOf(given);
  const stage = { ...given, cook: [...given.cook, "--out", out] };
  planWideChange(stage, "greenfield");
  const checkout = stage.checkout();
  for (const moment of [...draw(stage), undefined]) {
    const life = await live(cli, stage, moment);
    assert.deepEqual(await survivorsIn(stage.folder), [], "A process outlived Brunch.");
    assert.deepEqual(stage.checkout(), checkout, "The user's checkout changed.");
    if (life.exitCode === 0) break;
    assert(life.killed, `Brunch exited with ${life.exitCode}:\n${life.output}`);
    tally.count([underWay(stage)]);
  }

  const git = (...args: string[]): string => stage.git("-C", out, ...args);
  assert.match(git("status", "--porcelain", "--branch", "--ignored"), /^## cook\/[\w-]+$/);
  assert.match(git("branch"), /^\* cook\/[\w-]+\n {2}main$/);
  git("fsck", "--strict", "--no-dangling");
  const cleaned = await live(cli, stage, undefined, ["clean", "--force"]);
  assert.equal(cleaned.exitCode, 0, cleaned.output);
  assert.deepEqual([...leftoversOf(stage, out), ...reposOf(stage)], []);
  const tree = git("rev-parse", "HEAD^{tree}");
  rmSync(stage.folder, { recursive: true });
  return tree;
}

/** Some of the places at which a kill can come, in the order in which a run reaches them. */
function drawMoments(stage: Stage, random: () => number): Moment[] {
  const inOut = (name: string) => (): boolean => existsSync(path.join(outOf(stage), name));
  const soon = (cue: () => boolean, withinMs: number): Moment => ({ lines: 0, cue, delayMs: withinMs * random() });
  return [
    soon(() => reposOf(stage).length > 0, 200),
    { lines: 1 + Math.floor(12 * random()), delayMs: 200 * random() },
    soon(inOut(".git"), oneOf(random, [5, 200])),
    soon(() => landingFolderOf(outOf(stage)) !== undefined, 400),
    soon(inOut("data"), 30),
    soon(inOut(".git/index"), 40),
  ].filter(() => random() < 0.6);
}

function underWay(stage: Stage): string {
  const out = outOf(stage);
  const landing = landingFolderOf(out);
  if (wholeLines(stage.journal()) === "") return "making the run's repository";
  if (!existsSync(out)) return "the run's steps";
  if (landing) return existsSync(path.join(landing, "move.json")) ? "writing --out" : "preparing the files";
  return existsSync(path.join(out, "data")) ? "the run's ending" : "making the repository in --out";
}
