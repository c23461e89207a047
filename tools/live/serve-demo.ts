// Serves the demo's spec with a real model, and checks the result without Brunch. It costs money, so nothing else runs it.
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";

const inCheckout = (file: string): string => fileURLToPath(new URL(`../../${file}`, import.meta.url));

if (!process.env["ANTHROPIC_API_KEY"]) {
  console.error("Set ANTHROPIC_API_KEY. This test calls a real model, and costs money.");
  process.exit(3);
}

const cwd = mkdtempSync(path.join(tmpdir(), "brunch-live-"));
cpSync(inCheckout("examples/demo/app"), cwd, { recursive: true });
const identity = ["-c", "user.name=Brunch", "-c", "user.email=brunch@localhost", "-c", "commit.gpgSign=false"];
for (const args of [
  ["init", "--quiet"],
  ["add", "--all"],
  ["commit", "--quiet", "--message", "Start"],
])
  execFileSync("git", [...identity, ...args], { cwd });

const serve = [
  inCheckout("apps/brunch-cli/bin/brunch.js"),
  "serve",
  "specs/001-short-links",
  "--land",
  ...process.argv.slice(2),
];
const failed = [serve, ["--test"]].some(
  (args) => spawnSync(process.execPath, args, { cwd, stdio: "inherit" }).status !== 0,
);
console.log(`${failed ? "Failed" : "Passed"}. The repository is ${cwd}.`);
process.exitCode = failed ? 1 : 0;
