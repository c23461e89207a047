import { existsSync } from "node:fs";
import path from "node:path";
import type { DocumentPath } from "@brunchkit/documents/internal";
import { type Plan, PLAN_LIMITS, readPlan } from "@brunchkit/plan-contract";
import { profiles } from "@brunchkit/toolchain-profiles";
import { CUSTOM_PROFILE } from "@brunchkit/toolchain-profiles/internal";
import { errorFinding, type FileFinding } from "./cook-error.js";
import { readUserFile } from "./user-file.js";

/** A plan's file: the plan and its warnings, or everything that is wrong with it. */
export type PlanFile =
  | {
      readonly ok: true;
      readonly plan: Plan;
      readonly findings: readonly FileFinding[];
      /** Where a value is in the file. */
      readonly locate: (path: DocumentPath) => Pick<FileFinding, "file" | "line" | "column">;
    }
  | { readonly ok: false; readonly findings: readonly FileFinding[] };

/** Reads and checks the plan in a file, or its `bytes`. This module loads no Effect, so that checking a plan starts quickly. */
export function readPlanFile(file: string, bytes?: Uint8Array): PlanFile {
  const content = bytes ?? readUserFile(file, PLAN_LIMITS.bytes);
  if ("code" in content) return { ok: false, findings: [content] };
  const read = readPlan(content, { profiles: profileIds() });
  const findings = read.findings.map((finding) => ({ ...finding, file }));
  return read.ok ? { ...read, findings, locate: (at) => ({ file, ...read.locate(at) }) } : { ok: false, findings };
}

/** Reads the plan that is in the usual place in the first of these folders to have one. */
export function findPlanFile(folders: readonly string[]): PlanFile {
  const found = findPlanPath(folders);
  return typeof found === "string" ? readPlanFile(found) : { ok: false, findings: [found] };
}

/** The file that `findPlanFile` reads, or that there is none. */
export function findPlanPath(folders: readonly string[]): string | FileFinding {
  const places = [...new Set(folders)].flatMap((folder) =>
    ["plan.yaml", ".brunch/cook/plan.yaml"].map((name) => path.join(folder, name)),
  );
  const file = places.find((place) => existsSync(place));
  if (file !== undefined) return file;
  const hint = "Write one, or name it with --plan FILE. `brunch demo` makes a project with an example.";
  return errorFinding("no-plan", `There is no plan at ${places.join(" or ")}.`, hint);
}

/** The values that `profile` may have. */
export const profileIds = (): string[] => [...profiles.map(({ id }) => id), CUSTOM_PROFILE];
