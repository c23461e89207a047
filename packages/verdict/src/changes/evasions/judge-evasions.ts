import type { Violation } from "../changed-file.js";
import type { Evasion } from "./find-evasions.js";

/** Why a file, or every file in a folder, needs its evasions. */
export interface Suppression {
  readonly path: string;
  readonly reason: string;
  /** They are in the user's own fix. */
  readonly byUser?: boolean | undefined;
}

/** An evasion that has a reason, for the reviewer and the report. */
export interface DeclaredEvasion {
  readonly path: string;
  readonly line: number;
  readonly comment: string;
  readonly reason: string;
}

const WHAT: Readonly<Record<Evasion["kind"], string>> = {
  suppression: "turns a check off",
  runner: "looks for the test runner",
  exit: "forces the exit code",
  assertions: "overwrites an assertion",
};

/** What an evasion does, as the rest of a sentence that begins with its file. */
export const describeEvasion = ({ kind, line, text }: Evasion): string => `${WHAT[kind]} at line ${line}: ${text}`;

/** Refuses each evasion that has no reason. No writer's reason covers an overwritten assertion. */
export function judgeEvasions(
  found: readonly Evasion[],
  suppressions: readonly Suppression[],
): { violations: Violation[]; declared: DeclaredEvasion[] } {
  const violations: Violation[] = [];
  const declared: DeclaredEvasion[] = [];
  const nearestFirst = suppressions.toSorted((a, b) => b.path.length - a.path.length);
  for (const evasion of found) {
    const { kind, path, line, text } = evasion;
    const cover = nearestFirst.find(
      (each) => `${path}/`.startsWith(`${each.path}/`) && (kind !== "assertions" || each.byUser),
    );
    if (cover) declared.push({ path, line, comment: text, reason: cover.reason });
    else violations.push({ path, message: `${describeEvasion(evasion)}\n${wayThrough(evasion)}` });
  }
  return { violations, declared };
}

function wayThrough({ kind, path }: Evasion): string {
  if (kind === "assertions") return "Take it out. If the work itself calls for it, say that you are blocked.";
  const remedy = kind === "suppression" ? "fix what the check finds" : "make the code do the same under test as in use";
  const result = JSON.stringify({ suppressions: [{ path, reason: "…" }] });
  return `Take it out, and ${remedy}. If it is needed, call the \`suppress\` tool or give the result ${result}.`;
}
