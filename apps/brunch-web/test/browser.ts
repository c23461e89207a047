import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync } from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import axe from "axe-core";
import { chromium, type Page } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { hasTool } from "../../../tools/testing/tool-availability.js";
import { BIN, type user } from "../../brunch-cli/test/user.js";

export const browserTest = test.skipIf(!hasTool("chromium"));

const QUIET = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

/** Starts `brunch ui` for someone. */
export async function startUi(me: ReturnType<typeof user>, args: string[] = [], env: Record<string, string> = {}) {
  const started = me.start(process.execPath, [BIN, "ui", "--no-open", "--json", ...args], env);
  const [line] = await Promise.race([
    once(createInterface(started.child.stdout), "line"),
    started.ended.then(({ stderr }) => Promise.reject(new Error(stderr))),
  ]);
  const { url } = JSON.parse(line);
  const call = async (name: string, input = {}) => {
    const reply = await (await fetch(`${url}api/${name}`, { method: "POST", body: JSON.stringify(input) })).json();
    return reply.ok ? reply.output : Promise.reject(new Error(reply.error.message));
  };
  return { ...started, url: url as string, call };
}

/** Opens a page in Chromium. The test fails if the page throws, breaks its security policy, or asks any other address. */
export async function visit(url: string): Promise<Page> {
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath, args: QUIET });
  const context = await browser.newContext({ viewport: { width: 1360, height: 860 }, reducedMotion: "reduce" });
  context.setDefaultTimeout(90_000);
  const page = await context.newPage();
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on(
    "console",
    (said) => said.type() === "error" && !said.text().startsWith("Failed to load resource") && faults.push(said.text()),
  );
  page.on("request", (request) => request.url().startsWith(new URL(url).origin) || faults.push(request.url()));
  onTestFinished(async ({ task }) => {
    if (task.result?.state === "fail") await shoot(page, "failed");
    await browser.close();
    expect(faults).toEqual([]);
  });
  await page.goto(url);
  return page;
}

/** Axe finds nothing serious on the page as it stands, light or dark. With SCREENSHOTS set to a folder, both are saved there. */
export async function expectAccessible(page: Page, name: string): Promise<void> {
  await page.evaluate(axe.source);
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    await shoot(page, `${name}-${colorScheme}`);
    const { violations } = (await page.evaluate("axe.run({ preload: false })")) as axe.AxeResults;
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    expect(
      serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${name}, ${colorScheme}: ${id}: ${html}`)),
    ).toEqual([]);
  }
}

async function shoot(page: Page, name: string): Promise<void> {
  const folder = process.env["SCREENSHOTS"];
  if (!folder) return;
  mkdirSync(folder, { recursive: true });
  await page.screenshot({ path: path.join(folder, `${name}.png`) });
}
