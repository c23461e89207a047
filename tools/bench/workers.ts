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

const SLICES = 16;
const JOBS = 2;
const STEP_SECONDS = 8;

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
    const { wall, sending, landing, cpu, orders } = await runOn(count);
    const sleeps = (SLICES * 2 * STEP_SECONDS) / (count * JOBS);
    rows.push({
      measure: `${SLICES} slices, ${STEP_SECONDS} s agent steps, ${count} × ${JOBS} worker slots`,
      figure: `${wall.toFixed(1)} s, ${((60 * SLICES) / wall).toFixed(1)} slices/min; a step's round trip ${sending} ms, a landing ${landing} ms; for each slice, ${orders} orders and ${cpu.toFixed(2)} s CPU where the run is held`,
      baseline: `the sleeps alone: ${sleeps} s`,
    });
  }
  return rows;
}

function runOn(count: number): Promise<Record<"wall" | "sending" | "landing" | "cpu" | "orders", number>> {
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
    const server = await startTemporal(path.dirname(cwd));
    const workers: Started[] = [];
    try {
      const reach = ["--temporal", server.address];
      for (let index = 0; index < count; index += 1) {
        const clone = path.join(cwd, `../worker-${index}`);
        const args = [...reach, "--jobs", String(JOBS)];
        workers.push(await startWorker({ bin: BIN, remote, clone, env, args }));
      }
      const flags = `--yes --review off --agent script:script.json --jobs ${count * JOBS}`.split(" ");
      // GNU time counts the git commands and tests that the run's process starts too.
      const cost = path.join(cwd, "../cost");
      const timed = ["time", "-f", "%U %S", "-o", cost, process.execPath, BIN];
      const wall = await seconds(async () => {
        const { ended, printed } = start([...timed, "cook", ...flags, ...reach, "--remote", remote], {
          cwd,
          env,
        });
        if ((await ended) !== 0) throw new Error(`The run did not complete:\n${printed.stdout}${printed.stderr}`);
      });
      const lines = journalOf(cwd).filter(({ unit }) => /^s\d/.test(unit ?? ""));
      const [user = NaN, system = NaN] = readFileSync(cost, "utf8").split(" ").map(Number);
      return {
        wall,
        sending: median(lengthsOf("write-code", lines)) - STEP_SECONDS * 1000,
        landing: median(lengthsOf("land", lines)),
        cpu: (user + system) / SLICES,
        orders: lines.filter(({ type }) => type === "sent").length / SLICES,
      };
    } finally {
      await Promise.all(workers.map(({ kill }) => kill("SIGINT")));
      await server.stop();
    }
  });
}

function journalOf(cwd: string): Line[] {
  const runs = path.join(cwd, ".git/brunch/runs");
  return readFileSync(path.join(runs, readdirSync(runs)[0] ?? "", "journal.jsonl"), "utf8")
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line) as Line);
}

/** How long each unit's step of some name took. */
function lengthsOf(name: string, lines: readonly Line[]): number[] {
  const own = lines.filter(({ step }) => step === name);
  const begun = new Map(own.filter(({ type }) => type === "step-started").map(({ unit, at }) => [unit, at]));
  return own.filter(({ type }) => type === "step-ended").map(({ unit, at }) => at - (begun.get(unit) ?? Number.NaN));
}
