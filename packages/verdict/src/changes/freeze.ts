import type { Manifest, Project } from "@brunchkit/toolchain-profiles/internal";
import picomatch from "picomatch";

/** What a path is to the audit. All but `manifest`, `lockfile` and `source` are frozen. */
export type PathRole = "settings" | "target" | "config" | "protected" | "test" | "manifest" | "lockfile" | "source";

/** Tells what each path of a repository is. */
export interface Freeze {
  readonly roleOf: (path: string) => PathRole;
  /** Whether the user's `protect` globs match a path, even one whose role is to be a target. */
  readonly isProtected: (path: string) => boolean;
  /** Undefined when the text does not parse. */
  readonly readManifest: (path: string, text: string) => Manifest | undefined;
}

/** What a freeze is made from. */
export interface FreezeInput {
  readonly projects: readonly Project[];
  /** Every target of the plan. */
  readonly targets: readonly string[];
  /** The user's `protect` globs. */
  readonly protect: readonly string[];
  /** Files that gates and other configured commands run. */
  readonly scripts: readonly string[];
  /** For each manifest, the scripts of it that gates call. */
  readonly called?: ReadonlyMap<string, readonly string[]>;
}

/** Builds the freeze for a run. Case is ignored, as it is on the file systems that some users have. */
export function createFreeze({ projects, targets, protect, scripts, called }: FreezeInput): Freeze {
  const isTarget = among(targets);
  const isScript = among(scripts);
  // Routers have folders such as `(auth)`, which a glob would take for a group. Both readings are protected.
  const globs = protect.flatMap((glob) => [glob, glob.replace(/(?<!\\)[()]/g, "\\$&")]);
  const isProtected = matcher(globs.flatMap((glob) => [glob, `${glob.replace(/\/$/, "")}/**`]));
  const stacks = projects.map(({ root, profile }) => {
    const within = (globs: readonly string[], above: boolean): ((path: string) => boolean) => {
      const matches = matcher(globs);
      return (path) => {
        if (root === "" || startsWith(path, `${root}/`))
          return matches(root === "" ? path : path.slice(root.length + 1));
        // Runners and package managers also read the folders above a project.
        const folder = path.slice(0, path.lastIndexOf("/") + 1);
        return above && startsWith(root, folder) && matches(path.slice(folder.length));
      };
    };
    return {
      profile,
      manifest: within(profile.manifests, true),
      lockfile: within(profile.lockfiles, true),
      config: within(profile.configFiles, true),
      test: within(profile.testFiles, false),
    };
  });
  const byName = (path: string): PathRole => {
    const is = (role: "manifest" | "lockfile" | "config" | "test"): boolean =>
      stacks.some((stack) => stack[role](path));
    if (path.toLowerCase() === "brunch.yaml") return "settings";
    if (isTarget(path)) return "target";
    if (isProtected(path)) return "protected";
    // A manifest among the tests is a fixture.
    if (!is("test") && is("manifest")) return "manifest";
    if (!is("test") && is("lockfile")) return "lockfile";
    if (is("config") || isScript(path)) return "config";
    return is("test") ? "test" : "source";
  };
  const known = new Map<string, PathRole>();
  return {
    roleOf(path) {
      const role = known.get(path) ?? byName(path);
      known.set(path, role);
      return role;
    },
    isProtected,
    readManifest: (path, text) =>
      stacks.find((stack) => stack.manifest(path))?.profile.toolchain.readManifest(path, text, called?.get(path)),
  };
}

/** The same freeze, but for the roles of some paths. */
export const withRoles = (freeze: Freeze, roles: ReadonlyMap<string, PathRole>): Freeze => ({
  ...freeze,
  roleOf: (path) => roles.get(path) ?? freeze.roleOf(path),
});

export const isFrozen = (role: PathRole): boolean => role !== "manifest" && role !== "lockfile" && role !== "source";

const matcher = (globs: readonly string[]): ((path: string) => boolean) =>
  globs.length > 0 ? picomatch([...globs], { dot: true, nocase: true }) : () => false;

const startsWith = (path: string, start: string): boolean => path.toLowerCase().startsWith(start.toLowerCase());

function among(paths: readonly string[]): (path: string) => boolean {
  const known = new Set(paths.map((path) => path.toLowerCase()));
  return (path) => known.has(path.toLowerCase());
}
