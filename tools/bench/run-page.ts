import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, readFileSync, statSync } from "node:fs";
import { createInterface } from "node:readline";
import { readRun } from "@brunchkit/run-store";
import { chromium } from "playwright-core";
import { largeRun } from "../testing/large-run.js";
import { BASE_FILES } from "../testing/scripted-edits.js";
import { BIN, inRepository, median, seconds } from "./bench-repository.js";
import type { Row } from "./row.js";

const LARGE = 1000;
const SMALL = 10;
const ROUNDS = 5;

/** The page of a large run in Chromium, against that of a small one. */
export async function runPageRows(): Promise<Row[]> {
  const small = await measure(SMALL);
  const large = await measure(LARGE);
  const row = (what: string, key: "paint" | "open", most: number): Row => ({
    measure: `the page of a ${LARGE.toLocaleString("en")}-slice run: ${what}`,
    figure: `${large[key].toFixed(2)} s`,
    baseline: `${SMALL} slices: ${small[key].toFixed(2)} s`,
    target: `≤ ${most} s`,
    met: large[key] <= most,
  });
  return [
    row("first paint of the graph", "paint", 5),
    row("opening a slice", "open", 1),
    {
      measure: `reading that run again once its ${large.megabytes.toFixed(1)} MB journal has grown`,
      figure: `${(large.again * 1000).toFixed(0)} ms`,
      baseline: `the first time: ${(large.first * 1000).toFixed(0)} ms`,
      target: "≤ 0.5×",
      met: large.again <= large.first / 2,
    },
  ];
}

const measure = (count: number) =>
  inRepository(BASE_FILES, async (dir, env) => {
    const { runId, journal } = await largeRun(count, { dir, env });
    const first = await seconds(() => readRun({ dir, env }));
    const lines = readFileSync(journal, "utf8").split("\n").length;
    const agains: number[] = [];
    for (let round = 0; round < ROUNDS; round += 1) {
      appendFileSync(
        journal,
        `${JSON.stringify({ seq: lines + round, at: Date.now(), type: "warning", message: "More." })}\n`,
      );
      agains.push(await seconds(() => readRun({ dir, env })));
    }

    const ui = spawn(process.execPath, [BIN, "ui", "--no-open", "--json"], { cwd: dir, env });
    try {
      const [line] = (await once(createInterface(ui.stdout), "line")) as [string];
      const shown = await look(`${(JSON.parse(line) as { url: string }).url}#/runs/${runId}`);
      return { ...shown, first, again: median(agains), megabytes: statSync(journal).size / 1e6 };
    } finally {
      ui.kill();
    }
  });

async function look(url: string): Promise<{ paint: number; open: number }> {
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-background-networking"] });
  try {
    const page = await browser.newPage({ viewport: { width: 1360, height: 860 } });
    const paint = await seconds(async () => {
      await page.goto(url);
      await page.locator(".graph-box").first().waitFor();
    });
    const opens: number[] = [];
    for (let round = 0; round < ROUNDS; round += 1)
      opens.push(
        await seconds(async () => {
          await page.locator(".run-link").getByText(`s${round}`, { exact: true }).click();
          await page.locator(`aside[aria-label="s${round}"] .unit-steps`).waitFor();
        }),
      );
    return { paint, open: median(opens) };
  } finally {
    await browser.close();
  }
}
