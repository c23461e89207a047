import { type DocumentPath, quote } from "@brunchkit/documents/internal";
import type { Plan } from "../plan.js";
import { normalisePath, pathProblem } from "../repository-path.js";
import { error, type Rule, UNIT_LISTS, warning } from "./rule.js";

interface Written {
  readonly role: "path" | "target";
  readonly text: string;
  readonly path: DocumentPath;
}

export const invalidPath: Rule = function* ({ plan }) {
  for (const { role, text, path } of writtenPaths(plan)) {
    const problem = planPathProblem(text);
    if (problem) {
      const example = role === "target" ? "a test file, such as tests/a.test.ts" : "a file or folder, such as src/a.ts";
      const hint = `Name ${example}, relative to the repository's root, inside it and outside .git.`;
      yield error("invalid-path", path, `The ${role} ${quote(text)} ${problem}.`, hint);
    } else if (role === "target" && normalisePath(text).startsWith("-")) {
      const message = `The target ${quote(text)} starts with "-", so a test runner would read it as an option.`;
      yield error("invalid-path", path, message, "Rename the file, or put it in a folder.");
    }
  }
};

export const globInPath: Rule = function* ({ plan }) {
  for (const { role, text, path } of writtenPaths(plan)) {
    if (!text.includes("*") || planPathProblem(text)) continue;
    const parts = normalisePath(text).split("/");
    const firstPattern = parts.findIndex((part) => part.includes("*"));
    if (firstPattern < 0) continue;
    const folder = firstPattern > 0 ? `, ${quote(parts.slice(0, firstPattern).join("/"))}` : " or each file";
    yield warning(
      "glob-in-path",
      path,
      `The "*" in the ${role} ${quote(text)} is read literally, not as a pattern.`,
      role === "target"
        ? "Name each test file as a target of its own."
        : `Name the folder${folder}: a folder covers everything beneath it.`,
    );
  }
};

/** Why a path cannot be in a plan. Backslashes are no fault here, since the plan that is returned has none. */
export function planPathProblem(text: string): string | undefined {
  const problem = pathProblem(text.replaceAll("\\", "/"));
  if (problem) return problem;
  const normal = normalisePath(text);
  if (normal === "") return "is the whole repository";
  return normal === normal.trim() ? undefined : "starts or ends with a space";
}

function* writtenPaths(plan: Plan): Generator<Written> {
  for (const [, list] of UNIT_LISTS) {
    for (const [index, unit] of plan[list].entries()) {
      for (const [position, text] of ("writes" in unit ? unit.writes : []).entries()) {
        if (text !== "") yield { role: "path", text, path: [list, index, "writes", position] };
      }
      for (const [position, { target: text }] of unit.verification.entries()) {
        if (text !== "") yield { role: "target", text, path: [list, index, "verification", position, "target"] };
      }
    }
  }
}
