import path from "node:path";
import type { Plan } from "@brunchkit/plan-contract";
import { type RunStarted, someOf } from "@brunchkit/run-state/internal";
import type { Listing } from "@brunchkit/toolchain-profiles";
import {
  findGates,
  type FirstRunner,
  type FoundGate,
  PLACEHOLDER_CHECKOUT,
  type Project,
  type ProjectContext,
  scaffoldOf,
  wantsText,
} from "@brunchkit/toolchain-profiles/internal";
import { createFreeze } from "@brunchkit/verdict/internal";
import { projectOf } from "@brunchkit/verifier/internal";
import * as Either from "effect/Either";
import { CookError, errorFinding, type FileFinding } from "../cook-error.js";
import { runnersToAdd, withRunners } from "./first-runner.js";
import { chooseProjects, discoverProjects, profileNamed, type ProjectClues } from "./projects.js";

/** The projects of a run and the gates of its base. */
export interface Stack {
  readonly projects: readonly Project[];
  readonly gates: readonly FoundGate[];
  /** Checks of the project's own that cannot be run here, each with the reason. */
  readonly leftOut: readonly string[];
  /** What the base holds. */
  readonly listing: Listing;
  /** The files that a project starts with, where there is none yet. */
  readonly scaffold: Readonly<Record<string, string>>;
  /** The test runners that projects are given, where they have code and no tests. `listing` has them already. */
  readonly runners: readonly FirstRunner[];
}

/** Picks each project's profile, and checks that it can run the plan's targets. */
export function chooseStack(
  plan: Plan,
  clues: Pick<ProjectClues, "settings" | "base" | "here" | "newProject">,
): Either.Either<Stack, readonly FileFinding[]> {
  const targets = targetFiles(plan);
  const chosen = chooseProjects({ ...clues, profile: plan.profile, targets });
  if (Either.isLeft(chosen)) return Either.left([chosen.left]);
  const stack = stackOf(chosen.right, clues);
  const findings = targetFindings(plan, stack);
  return findings.length > 0 ? Either.left(findings) : Either.right(stack);
}

export function stackOf(
  projects: readonly Project[],
  { settings, base, newProject }: Pick<ProjectClues, "settings" | "base" | "newProject">,
): Stack {
  const files = projects
    .filter((project) => !base || newProject !== undefined || (project.root === "" && hasNoProject(base, project)))
    .flatMap(({ root, profile }) =>
      Object.entries(scaffoldOf(profile, newProject)).map(([file, text]): [string, string] => [
        path.posix.join(root, file),
        text,
      ]),
    );
  const runners = base && files.length === 0 ? runnersToAdd(projects, base) : [];
  const listing: Listing =
    base && files.length === 0
      ? withRunners(base, runners)
      : {
          files: [...new Set([...(base?.files ?? []), ...files.map(([file]) => file)])],
          texts: new Map([...files.filter(([file]) => wantsText(file)), ...(base?.texts ?? [])]),
        };
  const { gates, leftOut } = findGates({ checkout: PLACEHOLDER_CHECKOUT, listing }, projects, settings);
  return { projects, gates, leftOut, listing, scaffold: Object.fromEntries(files), runners };
}

export const leftOutWarnings = ({ leftOut }: Stack): string[] =>
  leftOut.length === 0
    ? []
    : [
        `The project has checks that Brunch does not run: ${someOf(leftOut, 5)}. To have one run, list it under \`extraGates\` in brunch.yaml.`,
      ];

/** A repository that holds only such things as a README and specs. */
function hasNoProject({ files }: Listing, project: Project): boolean {
  const { roleOf } = createFreeze({ projects: [project], targets: [], protect: [], scripts: [] });
  const endings = new Set(
    [project.profile.toolchain.targetFor(placeIn(project, NOTHING), EXAMPLE), ".js", ".mjs"].map((file) =>
      file.split(".").at(-1),
    ),
  );
  return files.every((file) => !["manifest", "test"].includes(roleOf(file)) && !endings.has(file.split(".").at(-1)));
}

const NOTHING: Listing = { files: [], texts: new Map() };
const EXAMPLE = { name: "example", kind: "unit-test", near: [] } as const;

/** The stack of a run that has been begun, on some commit. */
export function stackAsRecorded(
  { projects, settings }: Pick<RunStarted, "projects" | "settings">,
  base: Listing,
): Either.Either<Stack, CookError> {
  const named = projects.map(({ root, profile: id }) =>
    Either.map(profileNamed(id, settings), (profile) => ({ root, profile })),
  );
  return Either.mapBoth(Either.all(named), {
    onLeft: (finding) => new CookError("input", [finding]),
    onRight: (all) => stackOf(all, { settings, base }),
  });
}

/** A project's place before there is a worktree to put it in. */
export const placeIn = ({ root }: Project, listing: Listing): ProjectContext => ({
  checkout: PLACEHOLDER_CHECKOUT,
  root,
  listing,
});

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

/** The stack where there is no plan to go by: every project that one could be written for. */
export function planlessStack(
  clues: Pick<ProjectClues, "settings" | "base" | "here">,
): Either.Either<Stack, readonly FileFinding[]> {
  return Either.gen(function* () {
    const { listed, detected } = yield* discoverProjects(clues);
    const found = [...listed, ...detected];
    // With none found, this says why.
    const projects = found.length > 0 ? found : yield* chooseProjects({ ...clues, profile: undefined, targets: [] });
    return stackOf(projects, clues);
  }).pipe(Either.mapLeft((finding) => [finding]));
}

/** The test files that a plan names, each once. */
export const targetFiles = (plan: Plan): string[] => [...new Set(targetsOf(plan).map(({ target }) => target))];
