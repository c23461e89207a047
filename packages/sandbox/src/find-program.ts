import { accessSync, constants, statSync } from "node:fs";
import path from "node:path";
import type { Environment } from "./command.js";

/** The executable that `program` names, looked up as a shell in `cwd` with `env` would. */
export function findProgram(program: string, where: { cwd: string; env: Environment }): string | undefined {
  return candidatePaths(program, where).find(isExecutable);
}

/** Where a shell would look for it, in order. */
export function candidatePaths(program: string, where: { cwd: string; env: Environment }): string[] {
  const folders = program.includes("/") ? [""] : (where.env["PATH"] ?? "/usr/bin:/bin").split(path.delimiter);
  return folders.map((folder) => path.resolve(where.cwd, folder, program));
}

export function isExecutable(file: string): boolean {
  try {
    if (!statSync(file, { throwIfNoEntry: false })?.isFile()) return false;
    accessSync(file, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
