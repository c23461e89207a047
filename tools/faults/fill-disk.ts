// Cooks on a small disk, fills it, then makes room and resumes. It is run inside the mount namespace that holds the
// disk, which is gone when it exits, so it prints what it saw as JSON.
import { rmSync, statfsSync, writeFileSync } from "node:fs";
import path from "node:path";
import { cook, CookError, type CookOptions, resume, type RunSummary } from "@brunchkit/cook";
import { parseLines, stepsByUnit, wholeLines } from "./journal-lines.js";

/** The one argument, as JSON. */
export interface Filling {
  readonly options: Omit<CookOptions, "approve">;
  /** The file that takes up the room. */
  readonly filler: string;
  /** The step of the last slice at whose start to write it. With no such step, that is left to others. */
  readonly at: string;
}

/** What it prints. */
export interface Filled {
  readonly error: Pick<CookError, "kind" | "findings"> | undefined;
  readonly run: RunSummary;
  readonly steps: Record<string, string[]>;
}

const { options, filler, at } = JSON.parse(process.argv[2] ?? "") as Filling;

function fill(): void {
  const { blocks, bsize } = statfsSync(path.dirname(filler));
  if (blocks * bsize > 64 << 20) throw new Error(`${filler} is not on a small disk.`);
  try {
    writeFileSync(filler, Buffer.alloc(blocks * bsize), { flag: "wx" });
  } catch {
    // It is full.
  }
}

const start = (more: Partial<CookOptions>): Promise<RunSummary> => cook({ ...options, approve: () => true, ...more });
if (at === "start") fill();
const error = await start({
  onProgress: (_, summary) => (summary().slices.at(-1)?.step === at ? fill() : undefined),
}).then(
  () => undefined,
  (reason: unknown) => (reason instanceof CookError ? reason : Promise.reject(reason)),
);
rmSync(filler);
const run = await resume({ dir: options.dir, env: options.env }).catch((reason: unknown) =>
  reason instanceof CookError && reason.findings[0]?.code === "no-runs" ? start({}) : Promise.reject(reason),
);
const steps = stepsByUnit(parseLines(wholeLines(path.join(run.folder, "journal.jsonl"))));
console.log(JSON.stringify({ error, run, steps } satisfies Filled));
