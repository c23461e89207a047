import path from "node:path";
import type { Plan } from "@brunchkit/plan-contract";
import { type Listing, type Place, type Project, wantsText } from "@brunchkit/toolchain-profiles";
import { type Gate, projectOf } from "@brunchkit/verifier";
import * as Either from "effect/Either";
import { errorFinding, type FileFinding } from "../cook-error.js";
import { chooseProjects, type ProjectClues } from "./projects.js";

/** The projects of a run and their gates, fixed from its base. */
export interface Stack {
  readonly projects: readonly Project[];
  readonly gates: readonly Gate[];
  /** What the base holds. */
  readonly listing: Listing;
  /** The files that a greenfield base is made of. */
  readonly scaffold: Readonly<Record<string, string>>;
}

/** Picks each project's profile, and checks that it can run the plan's targets. */
export function chooseStack(
  plan: Plan,
  clues: Pick<ProjectClues, "settings" | "base" | "here">,
): Either.Either<Stack, readonly FileFinding[]> {
  const targets = targetsOf(plan).map(({ target }) => target);
  const chosen = chooseProjects({ ...clues, profile: plan.profile, targets });
  if (Either.isLeft(chosen)) return Either.left([chosen.left]);
  const stack = stackOf(chosen.right, clues);
  const findings = targetFindings(plan, stack);
  return findings.length > 0 ? Either.left(findings) : Either.right(stack);
}

export function stackOf(
  projects: readonly Project[],
  { settings, base }: Pick<ProjectClues, "settings" | "base">,
): Stack {
  const files = base
    ? []
    : projects.flatMap(({ root, profile }) =>
        Object.entries(profile.scaffold).map(([file, text]): [string, string] => [path.posix.join(root, file), text]),
      );
  const listing = base ?? {
    files: files.map(([file]) => file),
    texts: new Map(files.filter(([file]) => wantsText(file))),
  };
  const gates =
    settings.gates?.map(({ name, run }) => ({ name, argv: run, cwd: "" })) ??
    projects.flatMap((project) =>
      project.profile.toolchain
        .gates(placeIn(project, listing))
        .map((gate) => ({ ...gate, name: project.root ? `${gate.name} (${project.root})` : gate.name })),
    );
  return { projects, gates, listing, scaffold: Object.fromEntries(files) };
}

/** A project's place before there is a worktree to put it in. */
export const placeIn = ({ root }: Project, listing: Listing): Place => ({ checkout: "/WORKTREE", root, listing });

/** Every target of a plan, and where it is written. */
export const targetsOf = (plan: Plan): { target: string; path: (string | number)[] }[] =>
  (["epics", "slices"] as const).flatMap((list) =>
    plan[list].flatMap(({ verification }, unit) =>
      verification.map(({ target }, index) => ({ target, path: [list, unit, "verification", index, "target"] })),
    ),
  );

function targetFindings(plan: Plan, { projects, listing }: Stack): FileFinding[] {
  return targetsOf(plan).flatMap(({ target, path: at }) => {
    const project = projectOf(projects, target);
    const problem = project?.profile.toolchain.targetProblem(placeIn(project, listing), target);
    if (problem === undefined) return [];
    return [
      {
        ...errorFinding("bad-target", problem, `Name a test file that the ${project?.profile.id} profile can run.`),
        path: at,
      },
    ];
  });
}
