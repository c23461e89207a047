import type { GitError } from "@brunchkit/git-workspace";
import { placeIn } from "@brunchkit/project/internal";
import type { Failure, Work } from "@brunchkit/run-state/internal";
import type { Problem } from "@brunchkit/verdict/internal";
import { projectOf } from "@brunchkit/verifier/internal";
import * as Effect from "effect/Effect";
import type { StepInput } from "./step.js";
import { Verifier } from "./verifier.js";

/** A unit's targets, and the files of held-back cases that were written beside them. */
export const targetsWithHeldBack = ({ brief, work }: Pick<StepInput, "brief" | "work">): string[] => [
  ...brief.targets,
  ...(work.heldBack ?? []),
];

/** Whether the tests, the build or a gate object to a held-back case. The code writer cannot put that right without seeing it. */
export const isAboutHeldBack = (failure: Failure | undefined, { heldBack = [] }: Work): boolean =>
  failure !== undefined && failure.kind !== "review" && heldBack.some((file) => failure.detail.includes(nameOf(file)));

const nameOf = (file: string): string => file.slice(file.lastIndexOf("/") + 1);

/** A place in a file, as compilers give it. */
const POSITION = /\.\w+[:(]\[?\d/;

/**
 * What the code writer may be told of some problems while the held-back cases are hidden. A compiler reports a whole
 * package's errors against each of its tests, so the lines about those files go, and so does a problem that has no other.
 */
export function visibleProblems(problems: readonly Problem[], heldBack: readonly string[] = []): Problem[] {
  const names = heldBack.map(nameOf);
  return problems.flatMap((problem) => {
    if (heldBack.includes(problem.file)) return [];
    const lines = problem.message.split("\n");
    const message = lines.filter((line) => !names.some((name) => line.includes(name))).join("\n");
    return message === problem.message || POSITION.test(message) ? { ...problem, message } : [];
  });
}

const MAX_NUMBER = 99;

/** Where a slice's test writer may put held-back cases: a free path beside each target that can have one. */
export function heldBackPaths({
  config,
  brief,
  work,
}: StepInput): Effect.Effect<readonly string[], GitError, Verifier> {
  if (brief.kind !== "slice" || !brief.mustFail) return Effect.succeed([]);
  if (work.heldBack?.length) return Effect.succeed(work.heldBack);
  return Effect.map(Verifier.view(work.base), ({ entries, listing }) =>
    brief.targets.flatMap((target) => {
      const project = projectOf(config.projects, target);
      const path = Array.from({ length: MAX_NUMBER }, (_, index) => besideTarget(target, index + 1)).find(
        (each) => each === undefined || !(entries.has(each) || config.targets.includes(each)),
      );
      if (!project || path === undefined || config.freeze.roleOf(path) !== "test") return [];
      return project.profile.toolchain.targetProblem(placeIn(project, listing), path) === undefined ? path : [];
    }),
  );
}

/**
 * The languages whose runners find a test file with no list of them to edit, so that one can be taken away without a
 * trace. Cargo does so only directly under `tests/`.
 */
const FOUND_BY_NAME = /\.([cm]?[jt]sx?|py|go|rb|php|java|kt|cs)$|(^|\/)tests\/[^/]+\.rs$/;

/** A name for the `number`th file of further cases, which keeps whatever marks the target's own as a test. */
export function besideTarget(target: string, number: number): string | undefined {
  const [, folder = "", stem, endings = ""] = /^(.*\/)?([^./]+)(\.[^/]+)$/.exec(target) ?? [];
  if (stem === undefined || !FOUND_BY_NAME.test(target)) return undefined;
  const suffix = number === 1 ? "" : String(number);
  const [, name = stem, mark = ""] = /^(.+?)([_-](?:test|spec)s?|Tests?|Spec|IT)$/.exec(stem) ?? [];
  // Such a name is a class's.
  if (/\.(php|java|kt|cs)$/.test(endings)) return `${folder}${name}More${suffix}${mark}${endings}`;
  const joint = /[jt]sx?$/.test(endings) && !stem.includes("_") ? "-" : "_";
  return `${folder}${name}${joint}more${suffix}${mark}${endings}`;
}
