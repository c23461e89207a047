import { execFile } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { build } from "tsup";
import type { Measurement, Mode } from "./engine-child.js";
import type { Row } from "./row.js";

/**
 * The engine's CPU time with instant steps. Each measurement is a fresh process on bundled code, so none is warm, and
 * counts every thread. The plan is a chain, so no two of the journal's writes can be merged.
 */
export async function engineRows(): Promise<Row[]> {
  const folder = await mkdtemp(path.join(tmpdir(), "brunch-engine-"));
  try {
    return await rowsIn(folder);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

async function rowsIn(folder: string): Promise<Row[]> {
  const child = await bundle(folder);
  const journal = path.join(folder, "journal.jsonl");
  const measure = async (mode: Mode, slices: number, writes = 0): Promise<Measurement> => {
    if (mode === "run") await rm(journal, { force: true });
    const { stdout } = await promisify(execFile)(process.execPath, [child, mode, `${slices}`, journal, `${writes}`]);
    return JSON.parse(stdout) as Measurement;
  };
  const small = await medianOfThree(() => measure("run", 1000));
  const disk = await measure("disk", 1000, small.writes);
  const unrecorded = await medianOfThree(() => measure("unrecorded", 1000));
  const large = await measure("run", 10_000);
  const resumed = await measure("resume", 10_000);
  const growth = large.cpuSeconds / small.cpuSeconds;
  return [
    {
      measure: "compile, prove and run 1,000 slices, instant steps, journal on",
      figure: `${cpu(small)} (${phases(small)})`,
      baseline: `its ${small.writes} durable writes alone: ${cpu(disk)}; with no journal: ${cpu(unrecorded)}`,
      target: "≤ 0.5 s CPU",
      met: small.cpuSeconds <= 0.5,
    },
    {
      measure: "the same for 10,000",
      figure: `${growth.toFixed(1)}×: ${cpu(large)}, ${Math.round(large.peakBytes / 1e6)} MB`,
      baseline: `the 1,000: ${cpu(small)}`,
      target: "≤ 11×, under 1 GB",
      met: growth <= 11 && large.peakBytes < 1e9,
    },
    {
      measure: "resuming a 10,000-slice journal",
      figure: `${cpu(resumed)} (${phases(resumed)})`,
      baseline: `running it: ${cpu(large)}`,
      target: "faster",
      met: resumed.cpuSeconds < large.cpuSeconds,
    },
  ];
}

async function bundle(folder: string): Promise<string> {
  await build({
    config: false,
    entry: [fileURLToPath(new URL("engine-child.ts", import.meta.url))],
    outDir: folder,
    outExtension: () => ({ js: ".mjs" }),
    format: "esm",
    target: "node20",
    noExternal: [/./],
    removeNodeProtocol: false,
    silent: true,
    esbuildOptions: (options) => void (options.conditions = ["@brunchkit/source"]),
  });
  return path.join(folder, "engine-child.mjs");
}

async function medianOfThree(measure: () => Promise<Measurement>): Promise<Measurement> {
  const all = [await measure(), await measure(), await measure()];
  return all.sort((a, b) => a.cpuSeconds - b.cpuSeconds)[1] as Measurement;
}

const cpu = ({ cpuSeconds }: Measurement): string => `${cpuSeconds.toFixed(2)} s CPU`;

const phases = (measurement: Measurement): string =>
  Object.entries(measurement.phases)
    .map(([phase, seconds]) => `${phase} ${seconds.toFixed(2)}`)
    .join(", ");
