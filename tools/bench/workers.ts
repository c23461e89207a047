import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { startWorker } from "../distributed/start-worker.js";
import { start, type Started } from "../distributed/started.js";
import { startTemporal } from "../distributed/temporal-server.js";
import { planOf, sliceOf } from "../testing/random-plans.js";
import { BASE_FILES, codeFor, scriptFor, testsFor } from "../testing/scripted-edits.js";
import { BIN, inRepository, median, seconds } from "./bench-repository.js";
import type { Row } from "./row.js";

const [SLICES, JOBS, STEP_SECONDS] = [16, 2, 8];

interface Line {
  readonly type: string;
  readonly at: number;
  readonly unit?: string;
  readonly step?: string;
}

/** The same run on 1, 2 and 4 workers, with a real server, git and tests, and agents that only sleep. */
export async function workerRows(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const count of [1, 2, 4]) {
    const { wall, sending, landing } = await runOn(count);
    const sleeps = (SLICES * 2 * STEP_SECONDS) / (count * JOBS);
    rows.push({
      measure: `${SLICES} slices, ${STEP_SECONDS} s agent steps, ${count} × ${JOBS} worker slots`,
      figure: `${wall.toFixed(1)} s, ${((60 * SLICES) / wall).toFixed(1)} slices/min; a step's round trip ${sending} ms, a landing ${landing} ms`,
      baseline: `the sleeps alone: ${sleeps} s`,
    });
  }
  return rows;
}

function runOn(count: number): Promise<{ wall: number; sending: number; landing: number }> {
  const slices = Array.from({ length: SLICES }, (_, index) => sliceOf(`s${index}`));
  const slow = { sleep_ms: STEP_SECONDS * 1000 };
  const turns = Object.fromEntries(
    slices.map(({ id }) => [
      id,
      { "test-writer": [{ ...testsFor(id), ...slow }], "code-writer": [{ ...codeFor(id), ...slow }] },
    ]),
  );
  const files = { ...BASE_FILES, "plan.yaml": JSON.stringify(planOf(slices)), "script.json": scriptFor(slices, turns) };
  return inRepository(files, async (cwd, env) => {
    const remote = path.join(cwd, "../remote.git");
    execFileSync("git", ["clone", "--quiet", "--bare", cwd, remote], { env });
    const [server, workers] = [await startTemporal(path.dirname(cwd)), [] as Started[]];
    try {
      const reach = ["--temporal", server.address];
      for (let index = 0; index < count; index += 1) {
        const [clone, args] = [path.join(cwd, `../worker-${index}`), [...reach, "--jobs", String(JOBS)]];
        workers.push(await startWorker({ bin: BIN, remote, clone, env, args }));
      }
      const flags = `--yes --review off --agent script:script.json --jobs ${count * JOBS}`.split(" ");
      const wall = await seconds(async () => {
        const { ended, printed } = start([process.execPath, BIN, "cook", ...flags, ...reach, "--remote", remote], {
          cwd,
          env,
        });
        if ((await ended) !== 0) throw new Error(`The run did not complete:\n${printed.stdout}${printed.stderr}`);
      });
      const lengths = stepLengths(cwd);
      return { wall, sending: median(lengths("write-code")) - STEP_SECONDS * 1000, landing: median(lengths("land")) };
    } finally {
      await Promise.all(workers.map(({ kill }) => kill("SIGINT")));
      await server.stop();
    }
  });
}

/** How long each slice's step of some name took, by the journal. */
function stepLengths(cwd: string): (step: string) => number[] {
  const runs = path.join(cwd, ".brunch/cook/runs");
  const journal = readFileSync(path.join(runs, readdirSync(runs)[0] ?? "", "journal.jsonl"), "utf8");
  const lines = journal
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line) as Line);
  return (name) => {
    const own = lines.filter(({ step, unit }) => step === name && /^s\d/.test(unit ?? ""));
    const begun = new Map(own.filter(({ type }) => type === "step-started").map(({ unit, at }) => [unit, at]));
    return own.filter(({ type }) => type === "step-ended").map(({ unit, at }) => at - (begun.get(unit) ?? Number.NaN));
  };
}
