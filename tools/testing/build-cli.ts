import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

const inCheckout = (name: string): string => fileURLToPath(new URL(`../../${name}`, import.meta.url));

/** The CLI's tests run its bundle, as users do. Each run of them builds its own, which no other build can change under it. */
export function setup(): () => void {
  const app = inCheckout("apps/brunch-cli");
  const cache = inCheckout(".nx/test-builds");
  mkdirSync(cache, { recursive: true });
  const copy = mkdtempSync(path.join(cache, "cli-"));
  for (const name of ["bin", "package.json"]) cpSync(path.join(app, name), path.join(copy, name), { recursive: true });
  execFileSync("npm", ["run", "--silent", "build", "--", "--out-dir", path.join(copy, "dist")], {
    cwd: app,
    stdio: "inherit",
  });
  process.env["BRUNCH_TEST_BIN"] = path.join(copy, "bin/brunch.js");
  return () => rmSync(copy, { recursive: true, force: true });
}
