import { grouped } from "@brunchkit/documents/internal/grouped";
import { packageAt } from "../javascript/workspace/package-json.js";
import type { Listing } from "../listing.js";
import { isObject, textsOf } from "../parsed-data.js";
import type { Invocation } from "../profile.js";
import { join, upwards } from "../repo-path.js";
import { isCiFile } from "./ci/ci-gates.js";
import { withoutLaunchers } from "./command-kind.js";
import { allSteps, ownProgramOf, stepsOf } from "./steps.js";

/** What in a repository says how it is checked. To change one of these is to change a check. */
export interface CheckSources {
  /** CI's files, and the Makefiles and programs of the repository's own that the checks run. */
  readonly files: readonly string[];
  /** For each manifest, the scripts of it that the checks call. */
  readonly scripts: ReadonlyMap<string, readonly string[]>;
}

/** Finds the sources of some checks. */
export function sourcesOfChecks(listing: Listing, checks: readonly Invocation[]): CheckSources {
  const steps = allSteps(checks.flatMap((check) => stepsOf(listing, check)));
  const programs = steps
    // A build, or a run of the product itself, runs source that is there to be changed.
    .filter(({ via }) => !via.some(({ name }) => name.includes("build")))
    .flatMap(({ commands, cwd }) =>
      commands.flatMap((words) => {
        if (withoutLaunchers(words)[0] === "make") return join(cwd, "Makefile");
        const program = ownProgramOf(listing, words, cwd);
        const asksItself = words.some((word) => word === "--help" || word === "--version");
        return program === undefined || asksItself || isProduct(listing, program) ? [] : program;
      }),
    );
  const called = steps.flatMap(({ via }) => via);
  const scripts = grouped(called.map(({ folder, name }) => [join(folder, "package.json"), name]));
  return { files: [...listing.files.filter(isCiFile), ...programs], scripts };
}

const PRODUCT =
  /(^|\/)(src|lib|cmd|app|examples?)\/|^(main|index|cli|app|server|manage)\.\w+$|(^|\/)bin\/(?!.*(lint|check|test|ci\b))/;

function isProduct(listing: Listing, file: string): boolean {
  const entryPoints = upwards(join(file, "..")).flatMap((folder) => {
    const { bin, main } = packageAt(listing, folder).json;
    return [isObject(bin) ? Object.values(bin) : bin, main].flatMap(textsOf).map((entry) => join(folder, entry));
  });
  return PRODUCT.test(file) || entryPoints.includes(file);
}
