import { detectProfile } from "../detect-profile.js";
import type { Listing } from "../listing.js";
import { join } from "../repo-path.js";
import { javascriptRunner } from "./javascript-runner.js";
import { pythonRunner } from "./python-runner.js";
import { codeIn, testsIn } from "./source-files.js";

/** What gives a project that has no tests the usual runner of its stack. */
export interface FirstRunner {
  /** The id of the profile that fits once it is added. */
  readonly profile: string;
  /** The runner, as its users call it. */
  readonly name: string;
  /** The new text of each file that is added or changed, by its path from the repository's root. */
  readonly files: Readonly<Record<string, string>>;
}

/** The runners that could be added to the project at `root`, one for each of its languages. None if it has a runner or tests. */
export function firstRunners(listing: Listing, root: string): FirstRunner[] {
  const detection = detectProfile(listing, root);
  if (detection.ok || detection.candidates.length > 0 || testsIn(listing, root).length > 0) return [];
  return [javascriptRunner(listing, root), pythonRunner(listing, root)].filter((runner) => runner !== undefined);
}

const OTHER_MANIFEST = /^(pom\.xml|build\.gradle(\.kts)?|Gemfile|composer\.json|mix\.exs|manage\.py|.*\.(sln|csproj))$/;

/** The runner for a repository that is plainly one project: that of the language which most of its code is in. */
export function usualRunner(listing: Listing): FirstRunner | undefined {
  const runners = firstRunners(listing, "");
  if (runners.length === 0 || listing.files.some((file) => !file.includes("/") && OTHER_MANIFEST.test(file)))
    return undefined;
  const folders = new Set([...listing.texts.keys()].map((file) => join(file, "..")));
  if ([...folders].some((folder) => folder !== "" && detectProfile(listing, folder).ok)) return undefined;
  const code = codeIn(listing, "");
  return runners.find(({ profile }) => {
    const own = code.filter((file) => (profile === "pytest" ? /\.py$/ : /\.([cm]?[jt]sx?|vue|svelte)$/).test(file));
    return code.length === 0 || own.length * 2 > code.length;
  });
}
