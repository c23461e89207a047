import assert from "node:assert/strict";
import { execFile, execFileSync, spawnSync } from "node:child_process";
import * as fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { openSpecStore } from "@brunchkit/interview";
import { RELEASED_FOLDERS, RELEASED_RUN, textsUnder, writeReleasedState } from "../testing/released-state.js";
import { storeContents } from "../testing/store-contents.js";
import type { Tally, Trial } from "./trial.js";

const RACES = 5;
const RACERS = 4;
const LIST = ["spec", "list", "--json"];
const DIE_AT = fileURLToPath(new URL("die-at.mjs", import.meta.url));

/** A repository with the first release's state, whose git folder may be on another file system. */
interface Place {
  readonly cli: string;
  readonly cwd: string;
  readonly env: Record<string, string | undefined>;
  readonly git: (...args: string[]) => string;
  readonly gitFolder: string;
  readonly isApart: boolean;
}

/**
 * Kills the CLI before each change that it makes while moving the first release's state, one change a trial, and checks
 * that the next command finishes the move with everything whole. It does so with git's folder on the same file system,
 * and on another that already has a spec store. After each, it starts several moves at once.
 */
export async function killMove({ cli, scratch, tally }: Trial): Promise<void> {
  const elsewhere = fs.mkdtempSync("/dev/shm/brunch-moves-");
  fs.mkdirSync(scratch, { recursive: true });
  assert.notEqual(fs.statSync(scratch).dev, fs.statSync(elsewhere).dev, "TMPDIR must not be on /dev/shm.");
  const cwd = path.join(scratch, "repo");
  const env = { PATH: process.env["PATH"], HOME: path.join(scratch, "home"), GIT_CONFIG_NOSYSTEM: "1" };
  const git = (...args: string[]): string => execFileSync("git", args, { cwd, env, encoding: "utf8" });
  for (const isApart of [false, true]) {
    const gitFolder = isApart ? path.join(elsewhere, "git") : path.join(cwd, ".git");
    const place = { cli, cwd, env, git, gitFolder, isApart };
    setUp(place);
    brunch(place, LIST);
    const calm = await outcome(place);
    await killAtEachCall(place, calm, tally);
    for (let races = 0; races < RACES; races += 1) await race(place, calm);
    tally.endRound();
  }
  fs.rmSync(elsewhere, { recursive: true });
}

async function killAtEachCall(place: Place, calm: unknown, tally: Tally): Promise<void> {
  const { cli, cwd, env } = place;
  for (let call = 1; tally.wantsMore(); call += 1) {
    setUp(place);
    const options = { cwd, env: { ...env, DIE_AT: String(call) }, encoding: "utf8" } as const;
    const killed = spawnSync(process.execPath, ["--import", DIE_AT, cli, ...LIST], options);
    if (killed.status === 0) return assert(call > 1, "No kill was made.");
    assert.equal(killed.signal, "SIGKILL", killed.stderr);
    const what = /Died at (\w+)/.exec(killed.stderr)?.[1] ?? "unknown";
    tally.count([what]);
    const { stdout, stderr } = brunch(place, ["status", "--json"]);
    assert.equal((JSON.parse(stdout) as { runId: string }).runId, RELEASED_RUN);
    assert.match(killed.stderr + stderr, /Moved /, `Killed at call ${call}, it never said where the state went.`);
    assert.doesNotMatch(stderr, /Cannot|two different/);
    assert.deepEqual(await outcome(place), calm, `Killed at call ${call}, ${what}, it ended otherwise.`);
  }
}

async function race(place: Place, calm: unknown): Promise<void> {
  const { cli, cwd, env } = place;
  setUp(place);
  const start = (): Promise<{ stdout: string; stderr: string }> =>
    promisify(execFile)(process.execPath, [cli, ...LIST], { cwd, env });
  const racers = await Promise.all(Array.from({ length: RACERS }, start));
  assert.equal(racers.filter(({ stderr }) => stderr.includes("Moved ")).length, 1, "The move was not told once.");
  assert.deepEqual(new Set(racers.map(({ stdout }) => stdout)), new Set([brunch(place, LIST).stdout]));
  assert.deepEqual(await outcome(place), calm);
}

function setUp({ cwd, env, git, gitFolder, isApart }: Place): void {
  for (const folder of [cwd, gitFolder]) fs.rmSync(folder, { recursive: true, force: true });
  fs.mkdirSync(cwd);
  git("init", "--quiet", "--initial-branch", "main", ...(isApart ? ["--separate-git-dir", gitFolder] : []));
  if (isApart) {
    const store = openSpecStore(cwd, env);
    store.createSpec("Here before");
    store.close();
  }
  writeReleasedState(cwd);
  fs.writeFileSync(path.join(cwd, ".brunch/cook/plan.yaml"), "# The user's.\n");
}

function brunch({ cli, cwd, env }: Place, args: readonly string[]): { stdout: string; stderr: string } {
  const { status, stdout, stderr } = spawnSync(process.execPath, [cli, ...args], { cwd, env, encoding: "utf8" });
  assert.equal(status, 0, `brunch ${args.join(" ")} failed:\n${stdout}${stderr}`);
  return { stdout, stderr };
}

/** Checks the files, and gives all that the moved specs hold. */
async function outcome({ cwd, env, git, gitFolder, isApart }: Place): Promise<unknown> {
  assert.deepEqual(fs.readdirSync(path.join(cwd, ".brunch"), { recursive: true }), ["cook", "cook/plan.yaml"]);
  assert.equal(git("status", "--porcelain", "--ignored", "-uall"), "?? .brunch/cook/plan.yaml\n");
  const store = openSpecStore(cwd, env);
  const specs = ((await storeContents(store, 2)) as { spec: { title: string } }[]).slice(isApart ? 1 : 0);
  store.close();
  assert.deepEqual([specs.length, specs[0]?.spec.title], [2, "In the log"]);
  const files = Object.entries(textsUnder(path.join(gitFolder, "brunch")));
  const moved = files.filter(([name]) => !/^brunch\.db|^moving\/lock$|\/root$/.test(name));
  assert.deepEqual(Object.fromEntries(moved), RELEASED_FOLDERS);
  return specs;
}
