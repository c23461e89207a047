import path from "node:path";
import type { Plan } from "@brunchkit/plan-contract";
import type { Settings } from "@brunchkit/run-state/internal";
import { detectProfile, type Listing, type Profile, profiles } from "@brunchkit/toolchain-profiles";
import {
  CUSTOM_PROFILE,
  customProfile,
  DEFAULT_PROFILE,
  type Project,
  usualRunner,
} from "@brunchkit/toolchain-profiles/internal";
import { createFreeze } from "@brunchkit/verdict/internal";
import { projectOf } from "@brunchkit/verifier/internal";
import * as Either from "effect/Either";
import { errorFinding, type FileFinding } from "../cook-error.js";

/** What decides a repository's projects. `base` is undefined for a greenfield plan. */
export interface ProjectClues {
  readonly profile: Plan["profile"];
  readonly targets: readonly string[];
  readonly settings: Settings;
  readonly base: Listing | undefined;
  /** The folder in which the command was given, from the repository's root. */
  readonly here: string;
  /** The project's name, if `base` is the first commit of a repository that Brunch made for it. */
  readonly newProject?: string | undefined;
}

/** The projects that `brunch.yaml` lists, and the one at the root or, if there is none, those that hold the targets. */
export function chooseProjects(clues: ProjectClues): Either.Either<Project[], FileFinding> {
  const { settings, base, here } = clues;
  return Either.gen(function* () {
    const named = (id: string, root = ""): Either.Either<Project, FileFinding> =>
      Either.map(profileNamed(id, settings), (profile) => ({ root, profile }));
    const listed = yield* Either.all(settings.projects.map(({ root, profile }) => named(profile, root)));
    if (listed.some(({ root }) => root === "")) return listed;

    const targets = clues.targets.filter((target) => !projectOf(listed, target));
    const detected = base && detectProfile(base);
    // With projects listed, the root is one too only if the plan has need of it, or it plainly has a suite.
    if (listed.length > 0 && targets.length === 0)
      return detected?.ok ? [...listed, { root: "", profile: detected.profile }] : listed;
    const isCustom = settings.custom && !listed.some(({ profile }) => profile.id === CUSTOM_PROFILE);
    const id = clues.profile ?? (isCustom ? CUSTOM_PROFILE : undefined);
    if (!base || !detected) return [...listed, yield* named(id ?? DEFAULT_PROFILE)];
    if (detected.ok) return [...listed, yield* named(id ?? detected.profile.id)];

    const isBare = detected.candidates.length === 0;
    const inner = isBare ? (targets.length > 0 ? targets : [`${here}/.`]).map((each) => projectAbove(base, each)) : [];
    const found = [...new Map(inner.flatMap((each) => (each ? [[each.root, each] as const] : []))).values()];
    if (
      found.length > 0 &&
      !inner.includes(undefined) &&
      found.every(({ profile }) => (id ?? profile.id) === profile.id)
    )
      return [...listed, ...found];
    const own = isBare ? projectAbove(base, `${here}/.`) : undefined;
    const stray = targets.find((target) => !target.startsWith(`${own?.root}/`));
    if (own && stray !== undefined) {
      const message = `The project is in ${own.root}, and the target ${stray} is outside it.`;
      const hint = `A plan's paths are from the repository's root: write ${own.root}/${stray}.`;
      return yield* Either.left(errorFinding("no-profile", message, hint));
    }
    const last = id ?? usualRunner(base)?.profile;
    if (last === undefined) return yield* Either.left(errorFinding("no-profile", detected.message));
    return [...listed, yield* named(last)];
  });
}

const MAX_DEPTH = 3;

/** With no plan to go by: the listed projects, and the one at the root, else the one here, else those near the root. */
export function discoverProjects(
  clues: Pick<ProjectClues, "settings" | "base" | "here">,
): Either.Either<{ listed: Project[]; detected: Project[]; ambiguity: string | undefined }, FileFinding> {
  const { settings, base } = clues;
  const chosen = chooseProjects({ ...clues, profile: undefined, targets: [] });
  const isListed = ({ root }: Project): boolean => settings.projects.some((project) => project.root === root);
  if (Either.isRight(chosen)) {
    const detected = chosen.right.filter(
      (project) => !isListed(project) && (base || project.profile.id === CUSTOM_PROFILE),
    );
    return Either.right({ listed: chosen.right.filter(isListed), detected, ambiguity: undefined });
  }
  const atRoot = base && detectProfile(base);
  if (!base || !atRoot || atRoot.ok || settings.projects.length > 0) return Either.left(chosen.left);
  if (atRoot.candidates.length > 0) return Either.right({ listed: [], detected: [], ambiguity: atRoot.message });
  const near = [...base.texts.keys()]
    .filter((file) => file.split("/").length <= MAX_DEPTH)
    .flatMap((file) => projectAbove(base, file) ?? []);
  return Either.right({
    listed: [],
    detected: [...new Map(near.map((each) => [each.root, each])).values()],
    ambiguity: undefined,
  });
}

/** The nearest folder above a file, short of the root, that is plainly a project. */
function projectAbove(listing: Listing, file: string): Project | undefined {
  const root = path.posix.dirname(file);
  if (root === "." || root === "/") return undefined;
  const detected = detectProfile(listing, root);
  const hasManifest = (profile: Profile): boolean => {
    const { roleOf } = createFreeze({ projects: [{ root, profile }], targets: [], protect: [], scripts: [] });
    return listing.files.some((each) => path.posix.dirname(each) === root && roleOf(each) === "manifest");
  };
  return detected.ok && hasManifest(detected.profile)
    ? { root, profile: detected.profile }
    : projectAbove(listing, root);
}

/** The built-in profiles, and the one that `brunch.yaml` describes. */
export const availableProfiles = ({ custom }: Settings): Profile[] => [
  ...profiles,
  ...(custom ? [customProfile({ ...custom, like: profiles.find(({ id }) => id === custom.like) })] : []),
];

export function profileNamed(id: string, settings: Settings): Either.Either<Profile, FileFinding> {
  const profile = availableProfiles(settings).find((each) => each.id === id);
  const hint = "Give it `custom: { run, tests }`.";
  return Either.fromNullable(profile, () =>
    errorFinding("no-profile", `The profile is "${id}", and brunch.yaml does not describe it.`, hint),
  );
}
