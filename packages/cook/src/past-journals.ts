import { closeSync, openSync, readFileSync, readSync, statSync } from "node:fs";
import path from "node:path";
import { orNothing } from "@brunchkit/documents/internal/or-nothing";
import { openState, runFolders } from "@brunchkit/state-folder";
import type { Environment } from "@brunchkit/state-folder/internal";

const MOST_RUNS = 20;

/** A journal is read as one string, and an approval waits for it. */
const MOST_BYTES = 256 * 2 ** 20;

/**
 * The parsed lines of the latest runs' journals, latest first and one run at a time. A forecast can do without any of
 * them, so a journal that cannot be read is passed over, and a damaged line is null. With an `agent`'s label, only the runs
 * that it began are given. This module loads no Effect.
 */
export function* pastJournals(dir: string, agent?: string, env?: Environment): Iterable<readonly unknown[]> {
  let given = 0;
  for (const folder of runFolders(openState(dir, env))) {
    const lines = orNothing(() => linesOf(path.join(folder, "journal.jsonl"))) ?? [];
    if (lines.length === 0 || (agent !== undefined && agentOf(lines[0] ?? "") !== agent)) continue;
    yield lines.map((line) => orNothing((): unknown => JSON.parse(line)) ?? null);
    if ((given += 1) === MOST_RUNS) return;
  }
}

/** Changes when a run begins or ends, and not while one goes on, so that what is learned from runs can be kept. */
export function journalsStamp(dir: string, env?: Environment): string {
  return runFolders(openState(dir, env))
    .slice(0, MOST_RUNS)
    .map(
      (folder) => `${path.basename(folder)} ${orNothing(() => sizeIfEnded(path.join(folder, "journal.jsonl"))) ?? 0}`,
    )
    .join();
}

function sizeIfEnded(file: string): number {
  const stats = statSync(file);
  if (!stats.isFile()) return 0;
  const tail = Buffer.alloc(Math.min(stats.size, 1 << 14));
  const descriptor = openSync(file, "r");
  try {
    readSync(descriptor, tail, 0, tail.length, stats.size - tail.length);
  } finally {
    closeSync(descriptor);
  }
  // A push, and the warning of a `notify` command that fails, come after the end.
  return /"type":"run-ended".*\n(?:.*"type":"(?:warning|pushed)".*\n)*$/.test(tail.toString()) ? stats.size : 0;
}

const agentOf = (firstLine: string): unknown =>
  orNothing(() => (JSON.parse(firstLine) as { agent: { label: unknown } }).agent.label);

/** Whole lines only: the last may be torn, or still being written. */
function linesOf(file: string): string[] {
  const stats = statSync(file);
  return stats.isFile() && stats.size <= MOST_BYTES ? readFileSync(file, "utf8").split("\n").slice(0, -1) : [];
}
