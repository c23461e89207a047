// Proves that what would be published installs and works. Nothing is published, and nothing is written to the checkout.
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { buildAndPack } from "./build-and-pack.js";
import { checkCliFromGit, checkCliFromTarball } from "./checks/cli.js";
import { checkContents } from "./checks/contents.js";
import { checkDeclaredImports } from "./checks/declared-imports.js";
import { checkLibraries } from "./checks/libraries.js";
import { checkWithAttw, checkWithPublint } from "./checks/linters.js";
import { checkLockfile } from "./checks/lockfile.js";
import { checkPureLibraries } from "./checks/pure-libraries.js";
import { type Check, CHECKOUT, type Release } from "./release.js";
import { createRun } from "./run.js";

const CHECKS: Readonly<Record<string, Check>> = {
  lockfile: checkLockfile,
  contents: checkContents,
  publint: checkWithPublint,
  attw: checkWithAttw,
  "declared-imports": checkDeclaredImports,
  "pure-libraries": checkPureLibraries,
  libraries: checkLibraries,
  "cli-from-tarball": checkCliFromTarball,
  "cli-from-git": checkCliFromGit,
};

const wanted = process.argv.slice(2);
const unknown = wanted.filter((name) => !Object.hasOwn(CHECKS, name));
if (unknown.length > 0) {
  console.error(`There is no check "${unknown.join('" or "')}". Choose from: ${Object.keys(CHECKS).join(", ")}.`);
  process.exit(2);
}

const stop = new AbortController();
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => stop.abort(new Error("Interrupted.")));

const scratch = realpathSync(mkdtempSync(path.join(tmpdir(), "brunch-pack-")));
try {
  const run = createRun(scratch, stop.signal);
  const tarballs = await reported("build and pack", () => buildAndPack(CHECKOUT, scratch, run));
  if (tarballs) await runChecks({ scratch, tarballs, run });
} finally {
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
}

async function runChecks(release: Release): Promise<void> {
  console.log(`  ${release.tarballs.map(({ manifest }) => manifest.name).join(" ")}`);
  for (const [name, check] of Object.entries(CHECKS)) {
    if (stop.signal.aborted) process.exitCode = 1;
    else if (wanted.length === 0 || wanted.includes(name)) await reported(name, async () => check(release));
  }
}

/** Prints how a step went. A failure sets the exit code and lets later steps run. */
async function reported<Value>(name: string, step: () => Promise<Value>): Promise<Value | undefined> {
  const start = performance.now();
  try {
    const value = await step();
    console.log(`✓ ${name} (${Math.round((performance.now() - start) / 1000)}s)`);
    return value;
  } catch (error) {
    process.exitCode = 1;
    console.log(`✗ ${name}\n${(error instanceof Error ? error.message : String(error)).replace(/^/gm, "    ")}`);
    return undefined;
  }
}
