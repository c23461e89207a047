// Kills the built CLI at seeded random moments, carries on each time, and checks that the end is that of a command
// which was left alone. Linux only. The seed fixes the moments drawn, and not how the system schedules.
//
//   npm run faults:kill -- [--part cook|land|merge|greenfield|move]... [--kills N] [--seed TEXT]
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { cpSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { killCook } from "./kill-cook.js";
import { killGreenfield } from "./kill-greenfield.js";
import { killLand } from "./kill-land.js";
import { killMove } from "./kill-move.js";
import { seeded } from "./seeded.js";
import { openTally, type Trial } from "./trial.js";

const PARTS: Readonly<Record<string, { kills: number; run: (trial: Trial) => Promise<void> }>> = {
  cook: { kills: 200, run: killCook },
  land: { kills: 60, run: (trial) => killLand(trial, "fast-forward") },
  merge: { kills: 40, run: (trial) => killLand(trial, "verified") },
  greenfield: { kills: 40, run: killGreenfield },
  // It ends by itself, once it has killed at every call.
  move: { kills: 1000, run: killMove },
};

const { values } = parseArgs({
  options: { part: { type: "string", multiple: true }, kills: { type: "string" }, seed: { type: "string" } },
});
const parts = (values.part ?? Object.keys(PARTS)).map((name) => {
  const part = PARTS[name];
  assert(part, `--part takes one of ${Object.keys(PARTS).join(", ")}.`);
  const kills = Number(values.kills ?? part.kills);
  assert(Number.isInteger(kills) && kills > 0, "--kills takes a whole number above 0.");
  return { ...part, name, kills };
});
const seed = values.seed ?? randomBytes(4).toString("hex");
const scratch = realpathSync(mkdtempSync(path.join(tmpdir(), "brunch-kills-")));
console.log(`Seed ${seed}. If a check fails, the run is left in ${scratch}.`);

// A copy, as the bundle may be built again meanwhile.
for (const piece of ["bin", "dist", "package.json"]) {
  const built = fileURLToPath(new URL(`../../apps/brunch-cli/${piece}`, import.meta.url));
  cpSync(built, path.join(scratch, "cli", piece), { recursive: true });
}
symlinkSync(fileURLToPath(new URL("../../node_modules", import.meta.url)), path.join(scratch, "cli/node_modules"));
const cli = path.join(scratch, "cli/bin/brunch.js");

for (const { name, kills, run } of parts) {
  const tally = openTally(name, kills);
  await run({ cli, scratch: path.join(scratch, name), random: seeded(seed), tally });
  console.log(tally.summary());
}
rmSync(scratch, { recursive: true });
