// Kills the built CLI with SIGKILL before each change that it makes while moving the first release's state, one change a
// trial, and checks that the next command finishes the move with everything whole. It does so with git's folder on the
// same file system, and on another (/dev/shm) that already has a spec store. Last, it starts several moves at once. Linux only.
//
//   npx tsx --conditions=@brunchkit/source tools/faults/kill-move.ts [--every 1]
import assert from "node:assert/strict";
import { execFile, execFileSync, spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs, promisify } from "node:util";
import { openSpecStore } from "@brunchkit/interview";
import { RELEASED_FOLDERS, RELEASED_RUN, textsUnder, writeReleasedState } from "../testing/released-state.js";
import { storeContents } from "../testing/store-contents.js";

const every = Number(parseArgs({ options: { every: { type: "string" } } }).values.every ?? 1);
assert(Number.isInteger(every) && every > 0, "--every takes a whole number above 0.");
const [RACES, RACERS] = [5, 4];
const LIST = ["spec", "list", "--json"];
const here = (name: string): string => fileURLToPath(new URL(name, import.meta.url));
const began = Date.now();
const scratch = fs.realpathSync(fs.mkdtempSync(path.join(tmpdir(), "brunch-moves-")));
const elsewhere = fs.mkdtempSync("/dev/shm/brunch-moves-");
assert.notEqual(fs.statSync(scratch).dev, fs.statSync(elsewhere).dev, "TMPDIR must not be on /dev/shm.");
console.log(`If a check fails, the repository is left in ${scratch} and ${elsewhere}.`);

// A copy, as the bundle may be built again meanwhile.
for (const part of ["bin", "dist", "package.json"])
  fs.cpSync(here(`../../apps/brunch-cli/${part}`), path.join(scratch, "cli", part), { recursive: true });
fs.symlinkSync(here("../../node_modules"), path.join(scratch, "cli/node_modules"));
const cli = path.join(scratch, "cli/bin/brunch.js");
const cwd = path.join(scratch, "repo");
const env = { PATH: process.env["PATH"], HOME: path.join(scratch, "home"), GIT_CONFIG_NOSYSTEM: "1" };
const git = (...args: string[]): string => execFileSync("git", args, { cwd, env, encoding: "utf8" });

for (const gitFolder of [path.join(cwd, ".git"), path.join(elsewhere, "git")]) {
  setUp(gitFolder);
  brunch(LIST);
  const calm = await outcome(gitFolder);
  const hits = new Map<string, number>();
  for (let call = 1; ; call += every) {
    setUp(gitFolder);
    const killed = spawnSync(process.execPath, ["--import", here("die-at.mjs"), cli, ...LIST], {
      cwd,
      env: { ...env, DIE_AT: String(call) },
      encoding: "utf8",
    });
    if (killed.status === 0) break;
    assert.equal(killed.signal, "SIGKILL", killed.stderr);
    const what = /Died at (\w+)/.exec(killed.stderr)?.[1] ?? "unknown";
    hits.set(what, (hits.get(what) ?? 0) + 1);
    const { stdout, stderr } = brunch(["status", "--json"]);
    assert.equal((JSON.parse(stdout) as { runId: string }).runId, RELEASED_RUN);
    assert.match(killed.stderr + stderr, /Moved /, `Killed at call ${call}, it never said where the state went.`);
    assert.doesNotMatch(stderr, /Cannot|two different/);
    assert.deepEqual(await outcome(gitFolder), calm, `Killed at call ${call}, ${what}, it ended otherwise.`);
  }
  for (let race = 0; race < RACES; race += 1) {
    setUp(gitFolder);
    const start = (): Promise<{ stdout: string; stderr: string }> =>
      promisify(execFile)(process.execPath, [cli, ...LIST], { cwd, env });
    const racers = await Promise.all(Array.from({ length: RACERS }, start));
    assert.equal(racers.filter(({ stderr }) => stderr.includes("Moved ")).length, 1, "The move was not told once.");
    assert.deepEqual(new Set(racers.map(({ stdout }) => stdout)), new Set([brunch(LIST).stdout]));
    assert.deepEqual(await outcome(gitFolder), calm);
  }
  const kills = [...hits.values()].reduce((sum, times) => sum + times, 0);
  assert(kills > 0, "No kill was made.");
  console.log(
    `${isApart(gitFolder) ? "Two file systems" : "One file system"}: ${kills} kills and ${RACES} races of ${RACERS}, all whole.`,
  );
  console.log(`  Killed before ${[...hits].map(([what, times]) => `${what} ${times}`).join(", ")}.`);
}
for (const folder of [scratch, elsewhere]) fs.rmSync(folder, { recursive: true });
console.log(`It took ${Math.round((Date.now() - began) / 1000)} s.`);

function isApart(gitFolder: string): boolean {
  return gitFolder.startsWith(elsewhere);
}

function setUp(gitFolder: string): void {
  for (const folder of [cwd, gitFolder]) fs.rmSync(folder, { recursive: true, force: true });
  fs.mkdirSync(cwd);
  git("init", "--quiet", "--initial-branch", "main", ...(isApart(gitFolder) ? ["--separate-git-dir", gitFolder] : []));
  if (isApart(gitFolder)) {
    const store = openSpecStore(cwd, env);
    store.createSpec("Here before");
    store.close();
  }
  writeReleasedState(cwd);
  fs.writeFileSync(path.join(cwd, ".brunch/cook/plan.yaml"), "# The user's.\n");
}

function brunch(args: readonly string[]): { stdout: string; stderr: string } {
  const { status, stdout, stderr } = spawnSync(process.execPath, [cli, ...args], { cwd, env, encoding: "utf8" });
  assert.equal(status, 0, `brunch ${args.join(" ")} failed:\n${stdout}${stderr}`);
  return { stdout, stderr };
}

/** Checks the files, and gives all that the moved specs hold. */
async function outcome(gitFolder: string): Promise<unknown> {
  assert.deepEqual(fs.readdirSync(path.join(cwd, ".brunch"), { recursive: true }), ["cook", "cook/plan.yaml"]);
  assert.equal(git("status", "--porcelain", "--ignored", "-uall"), "?? .brunch/cook/plan.yaml\n");
  const store = openSpecStore(cwd, env);
  const specs = ((await storeContents(store, 2)) as { spec: { title: string } }[]).slice(isApart(gitFolder) ? 1 : 0);
  store.close();
  assert.deepEqual([specs.length, specs[0]?.spec.title], [2, "In the log"]);
  const files = Object.entries(textsUnder(path.join(gitFolder, "brunch")));
  const moved = files.filter(([name]) => !/^brunch\.db|^moving\/lock$|\/root$/.test(name));
  assert.deepEqual(Object.fromEntries(moved), RELEASED_FOLDERS);
  return specs;
}
