import path from "node:path";
import type { Plan } from "@brunchkit/plan-contract";
import type { Settings } from "@brunchkit/run-state/internal";
import { findProgram } from "@brunchkit/sandbox/internal";
import type { Locations } from "../locations.js";
import { commandsOf } from "../stack/commands.js";
import type { Stack } from "../stack/stack.js";
import { broken, type Check, fine, risky } from "./check.js";

/** Looks for the program of each command that a run would start, without running it. */
export function programChecks(
  { root, program }: Locations,
  parts: { plan: Plan | undefined; settings: Settings; stack: Stack },
): Check[] {
  const { settings, stack } = parts;
  const needed = commandsOf(parts).map(
    ({ purpose, argv, cwd }) => [argv.find((word) => !word.includes("=")) ?? "", { purpose, cwd }] as const,
  );
  const installed = stack.projects.flatMap(({ root: folder, profile }) =>
    (profile.programFolders ?? []).map((each) => path.join(root, folder, each)),
  );
  const env = { ...program.env, ...settings.env.set };
  const hasSetup = needed.some(([, { purpose }]) => purpose === "setup");
  return [...new Map(needed.toReversed())].toReversed().flatMap(([name, { purpose, cwd }]) => {
    // Set-up installs these, in each worktree.
    if (/(^|\/)(node_modules|\.venv)\//.test(name)) return [];
    const found = findProgram(name, {
      cwd: path.join(root, cwd),
      env: { PATH: [...installed, env["PATH"]].join(path.delimiter) },
    });
    if (found) return fine(name, found);
    const message = `It is needed for ${purpose}, and is ${name.includes("/") ? "not an executable file" : "not on PATH"}.`;
    const isGate = purpose.startsWith("gate ");
    if (/^(probe|example) /.test(purpose) || (isGate && hasSetup))
      return risky(name, message, "Check that set-up or the plan supplies it.");
    const stopsNoRun = purpose === "services down" || (isGate && settings.gates === undefined);
    return (stopsNoRun ? risky : broken)(name, message, "Install it, or correct its name.");
  });
}
