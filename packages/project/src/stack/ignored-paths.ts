import type { GitError, Repository } from "@brunchkit/git-workspace";
import { ignoredAmong } from "@brunchkit/git-workspace/internal";
import type { Plan } from "@brunchkit/plan-contract";
import * as Effect from "effect/Effect";
import { errorFinding, type FileFinding } from "../cook-error.js";
import { targetsOf } from "./stack.js";

/** Paths of the plan that git ignores, so that nothing written there could be checked or delivered. */
export function ignoredPaths(plan: Plan, repository: Repository): Effect.Effect<FileFinding[], GitError> {
  const declared = [
    ...targetsOf(plan).map(({ target, path }) => ({ file: target, path, severity: "error" as const })),
    ...plan.slices.flatMap(({ writes }, slice) =>
      writes.map((file, index) => ({ file, path: ["slices", slice, "writes", index], severity: "warning" as const })),
    ),
  ];
  const hint = "Choose another path, or take it out of .gitignore.";
  return Effect.map(
    ignoredAmong(
      repository,
      declared.map(({ file }) => file),
    ),
    (ignored) =>
      declared
        .filter(({ file }) => ignored.has(file))
        .map(({ file, ...place }) => ({
          ...errorFinding(
            "ignored-path",
            `Git ignores ${file}, so what is written there is never checked or delivered.`,
            hint,
          ),
          ...place,
        })),
  );
}
