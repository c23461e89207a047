// Starts the installed `brunch ui`, and fails unless it serves its page and each file that the page names.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

const ui = spawn("node_modules/.bin/brunch", ["ui", "--no-open", "--json"], { stdio: ["ignore", "pipe", "inherit"] });
try {
  const { value: line } = await createInterface(ui.stdout)[Symbol.asyncIterator]().next();
  const { url } = JSON.parse(line);
  const page = await (await fetch(url)).text();
  const names = [...page.matchAll(/(?:src|href)="([^"]+)"/g)].map(([, name]) => name);
  assert(
    names.some((name) => name.endsWith(".js")),
    `The page names no script:\n${page}`,
  );
  for (const name of names) assert.equal((await fetch(new URL(name, url))).status, 200, name);
} finally {
  ui.kill();
}
