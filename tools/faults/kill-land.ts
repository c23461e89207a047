import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { appendFileSync, existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { landingFolderOf, leftoversOf, namesIn } from "./leftovers.js";
import { type Life, live, type Moment } from "./life.js";
import { setStage, type Stage } from "./stage.js";
import { survivorsIn } from "./survivors.js";
import { oneOf, type Trial } from "./trial.js";
import { NEW_FILES, OLD_FILES, planWideChange } from "./wide-change.js";

const EDIT = "An edit of the user's.\n";
const EDITED = ["src/base.mjs", "data/changed/0.txt", "data/changed/9.txt", "data/added/0.txt", "data/gone/9.txt"];

/**
 * Stops `land` up to twice, and then does as a user might: lands again, cleans, or edits a file and lands again.
 * No file may ever be torn, no edit lost, and nothing left. Any signal but SIGKILL must itself leave a whole checkout.
 */
export async function killLand(trial: Trial, how: "fast-forward" | "verified"): Promise<void> {
  const { cli, scratch, random, tally } = trial;
  const stage = await completedRun(trial, how);
  const { dir, git } = stage;
  const saved = path.join(scratch, "saved");
  execFileSync("cp", ["-a", stage.folder, saved]);
  const run = (...args: string[]): Promise<Life> => live(cli, stage, undefined, args);
  const succeed = async (...args: string[]): Promise<void> => {
    const { exitCode, output } = await run(...args);
    assert.equal(exitCode, 0, output);
  };
  const tree = (): string => git("rev-parse", "HEAD^{tree}");
  const before = tree();
  const began = Date.now();
  await succeed("land");
  const calmMs = Date.now() - began;
  const after = tree();
  const assertWhole = (trees: readonly string[]): void => {
    assert(trees.includes(tree()), "The branch has neither the old tree nor the new.");
    assert.deepEqual([git("status", "--porcelain", "-uall"), leftoversOf(stage, dir)], ["?? untracked.txt", []]);
  };

  while (tally.wantsMore()) {
    rmSync(stage.folder, { recursive: true });
    execFileSync("cp", ["-a", saved, stage.folder]);
    for (let stops = oneOf(random, [1, 1, 2]), isFirst = true; stops > 0; stops -= 1, isFirst = false) {
      const moment = drawMoment(stage, random, calmMs);
      const life = await live(cli, stage, moment, ["land"]);
      assert.deepEqual(await survivorsIn(stage.folder), [], "A process outlived Brunch.");
      assert(life.killed || life.exitCode === 0 || life.exitCode === 130, life.output);
      assertNoFileIsTorn(dir);
      if (life.exitCode !== 0) tally.count([moment.signal ?? underWay(stage, tree() === after)]);
      if (moment.signal && isFirst) assertWhole([before, after]);
    }

    const next = oneOf(random, ["land", "clean", "edit"]);
    const edited = path.join(dir, oneOf(random, EDITED));
    if (next === "edit" && existsSync(edited)) {
      appendFileSync(edited, EDIT);
      const mine = readFileSync(edited, "utf8");
      const { exitCode, output } = await run("land");
      assert(exitCode === 0 || exitCode === 1, output);
      assert.equal(readFileSync(edited, "utf8"), mine, "The user's edit was lost.");
      git("stash", "--include-untracked", "--", edited);
      assertWhole([exitCode === 0 ? after : before]);
    } else if (next === "clean") {
      await succeed("clean");
      assertWhole([before, after]);
    }
    await succeed("land");
    assertWhole([after]);
    await succeed("clean");
    assert.equal(git("for-each-ref", "refs/brunch", "refs/heads/cook"), "");
    git("fsck", "--strict", "--no-dangling");
    tally.endRound();
  }
}

async function completedRun({ cli, scratch }: Trial, how: "fast-forward" | "verified"): Promise<Stage> {
  const stage = setStage(path.join(scratch, "stage"));
  const commit = (files: Readonly<Record<string, string>>): void => {
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(path.dirname(path.join(stage.dir, name)), { recursive: true });
      writeFileSync(path.join(stage.dir, name), text);
    }
    stage.git("add", ...Object.keys(files));
    stage.git("commit", "--quiet", "--message", "Mine");
  };
  stage.git("reset", "--quiet", "--hard");
  commit({ ...OLD_FILES, ".gitattributes": "*.dat filter=slow\n" });
  planWideChange(stage, "brownfield");
  const cooked = await live(cli, stage, undefined);
  assert.equal(cooked.exitCode, 0, cooked.output);
  if (how === "verified") commit({ "later.txt": "The branch has moved.\n" });
  stage.git("config", "filter.slow.smudge", "sleep 0.1; cat");
  return stage;
}

/** Most of the time goes before anything is written, so most moments are counted from a sign that writing is near. */
function drawMoment({ dir }: Stage, random: () => number, calmMs: number): Moment {
  const has = (name: string): boolean => existsSync(path.join(landingFolderOf(dir) ?? dir, name));
  const { cue, withinMs } = oneOf<{ cue?: () => boolean; withinMs: number }>(random, [
    { withinMs: calmMs },
    { withinMs: calmMs },
    { cue: () => has("after"), withinMs: 300 },
    { cue: () => has("move.json"), withinMs: 300 },
    { cue: () => !existsSync(path.join(dir, "data/gone/0.txt")), withinMs: 20 },
    { cue: () => existsSync(path.join(dir, "data/added/0.txt")), withinMs: 40 },
    { cue: () => has("moving-head"), withinMs: 20 },
    { cue: () => existsSync(path.join(dir, ".git/refs/heads/main.lock")), withinMs: 0 },
  ]);
  const signal = random() < 0.25 ? oneOf(random, ["SIGINT", "SIGTERM"] as const) : undefined;
  return { lines: 0, cue, delayMs: withinMs * random(), signal };
}

function assertNoFileIsTorn(dir: string): void {
  for (const name of namesIn(path.join(dir, "data"), true).map((each) => `data/${each}`)) {
    if (statSync(path.join(dir, name)).isDirectory()) continue;
    const text = readFileSync(path.join(dir, name), "utf8");
    assert(text === OLD_FILES[name] || text === NEW_FILES[name], `${name} is neither the old file nor the new.`);
  }
}

function underWay(stage: Stage, hasMoved: boolean): string {
  const left = leftoversOf(stage, stage.dir);
  const folder = landingFolderOf(stage.dir);
  if (left.some((name) => /(HEAD|main)\.lock$/.test(name))) return "moving the branch, with git's lock left";
  if (hasMoved) return "tidying up";
  if (folder === undefined) return left.length > 0 ? "verifying the merge" : "start-up";
  if (!existsSync(path.join(folder, "move.json"))) return "preparing the files";
  return stage.git("status", "--porcelain", "data") === "" ? "about to write" : "writing the checkout";
}
