import { execFileSync } from "node:child_process";

/** The CLI's tests run its bundle, as users do, so it is built afresh before them. */
export function setup(): void {
  execFileSync("npm", ["run", "--silent", "prepare"], { stdio: "inherit" });
}
