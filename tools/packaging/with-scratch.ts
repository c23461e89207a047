import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { createRun, type Run } from "./run.js";

/** Lends a folder outside the checkout. A signal ends what is running, and the folder is removed either way. */
export async function withScratch(
  work: (scratch: string, run: Run, signal: AbortSignal) => Promise<void>,
): Promise<void> {
  const stop = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => stop.abort(new Error("Interrupted.")));
  const scratch = realpathSync(mkdtempSync(path.join(tmpdir(), "brunch-pack-")));
  try {
    await work(scratch, createRun(scratch, stop.signal), stop.signal);
  } finally {
    rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
  }
}
