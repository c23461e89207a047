import path from "node:path";
import type { Plan } from "@brunchkit/plan-contract";
import {
  DEFAULT_PROFILE,
  detectProfile,
  type Listing,
  type Place,
  type Profile,
  profiles,
  type Project,
  wantsText,
} from "@brunchkit/toolchain-profiles";
import { type Gate, projectOf } from "@brunchkit/verifier";
import * as Either from "effect/Either";
import { errorFinding, type FileFinding } from "../cook-error.js";
import type { Settings } from "./settings.js";

/** The projects of a run and their gates, fixed from its base. */
export interface Stack {
  readonly projects: readonly Project[];
  readonly gates: readonly Gate[];
  /** What the base holds. */
  readonly listing: Listing;
  /** The files that a greenfield base is made of. */
  readonly scaffold: Readonly<Record<string, string>>;
}

/** Picks each project's profile. `base` is undefined for a greenfield plan. */
export function chooseStack(
  plan: Plan,
  settings: Settings,
  base: Listing | undefined,
): Either.Either<Stack, readonly FileFinding[]> {
  const named = (id: string): Profile => profiles.find((profile) => profile.id === id) as Profile;
  const projects: Project[] = settings.projects.map(({ root, profile }) => ({ root, profile: named(profile) }));
  if (!projects.some(({ root }) => root === "")) {
    // With projects listed, the root is one too only if the plan has need of it, or it plainly has a suite.
    const needed = projects.length === 0 || targetsOf(plan).some(({ target }) => !projectOf(projects, target));
    const detected = base && detectProfile(base);
    const id = needed ? (plan.profile ?? (base ? undefined : DEFAULT_PROFILE)) : undefined;
    if (id !== undefined) projects.push({ root: "", profile: named(id) });
    else if (detected?.ok) projects.push({ root: "", profile: detected.profile });
    else if (needed && detected) return Either.left([errorFinding("no-profile", detected.message)]);
  }
  const files = base
    ? []
    : projects.flatMap(({ root, profile }) =>
        Object.entries(profile.scaffold).map(([file, text]): [string, string] => [path.posix.join(root, file), text]),
      );
  const listing = base ?? {
    files: files.map(([file]) => file),
    texts: new Map(files.filter(([file]) => wantsText(file))),
  };
  const findings = targetFindings(plan, projects, listing);
  if (findings.length > 0) return Either.left(findings);
  const gates =
    settings.gates?.map(({ name, run }) => ({ name, argv: run, cwd: "" })) ??
    projects.flatMap((project) =>
      project.profile.toolchain
        .gates(placeIn(project, listing))
        .map((gate) => ({ ...gate, name: project.root ? `${gate.name} (${project.root})` : gate.name })),
    );
  return Either.right({ projects, gates, listing, scaffold: Object.fromEntries(files) });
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

function targetFindings(plan: Plan, projects: readonly Project[], listing: Listing): FileFinding[] {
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

const INTERPRETERS = /^(sh|bash|zsh|node|python3?|ruby|perl)$/;

/** The repository's own scripts that configured commands run. To change one is to change the check. */
export function scriptsOf({ setup, build, services }: Settings, { gates, listing }: Stack): string[] {
  return [setup, build, services?.up, services?.down, ...gates.map(({ argv }) => argv)].flatMap((argv = []) => {
    const script = INTERPRETERS.test(path.posix.basename(argv[0] ?? "")) ? argv[1] : argv[0];
    return listing.files.filter((file) => script !== undefined && file === path.posix.normalize(script));
  });
}
