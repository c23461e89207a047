import type { Listing } from "../listing.js";
import type { Invocation } from "../profile.js";
import { join } from "../repo-path.js";
import { isCiFile } from "./ci/ci-gates.js";
import { withoutLaunchers } from "./command-kind.js";
import { ownProgramOf, stepsOf } from "./steps.js";

/** What in a repository says how it is checked. To change one of these is to change a check. */
export interface CheckSources {
  /** CI's files, and the Makefiles and programs of the repository's own that the checks run. */
  readonly files: readonly string[];
  /** For each manifest, the scripts of it that the checks call. */
  readonly scripts: ReadonlyMap<string, readonly string[]>;
}

/** Finds the sources of some checks. */
export function sourcesOfChecks(listing: Listing, checks: readonly Invocation[]): CheckSources {
  const steps = checks.flatMap((check) => stepsOf(listing, check));
  const programs = steps
    // A build, or a run of the product itself, runs source that is there to be changed.
    .filter(({ via }) => !via.some(({ name }) => name.includes("build")))
    .flatMap(({ commands, cwd }) =>
      commands.flatMap((words) =>
        withoutLaunchers(words)[0] === "make" ? join(cwd, "Makefile") : (ownProgramOf(listing, words, cwd) ?? []),
      ),
    )
    .filter((file) => !/(^|\/)(src|lib|cmd|examples?)\//.test(file));
  const scripts = new Map<string, string[]>();
  for (const { folder, name } of steps.flatMap(({ via }) => via)) {
    const manifest = join(folder, "package.json");
    scripts.set(manifest, [...(scripts.get(manifest) ?? []), name]);
  }
  return { files: [...listing.files.filter(isCiFile), ...programs], scripts };
}
