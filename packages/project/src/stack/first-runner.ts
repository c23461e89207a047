import type { Listing } from "@brunchkit/toolchain-profiles";
import { type FirstRunner, firstRunners, type Project, wantsText } from "@brunchkit/toolchain-profiles/internal";

/** The runners that a run adds: one for each project that has no tests, if its profile is that of the usual runner. */
export const runnersToAdd = (projects: readonly Project[], base: Listing): FirstRunner[] =>
  projects.flatMap(({ root, profile }) => firstRunners(base, root).filter((runner) => runner.profile === profile.id));

/** What a commit holds once those are added. */
export function withRunners(listing: Listing, runners: readonly FirstRunner[]): Listing {
  const files = runners.flatMap((runner) => Object.entries(runner.files));
  if (files.length === 0) return listing;
  return {
    files: [...new Set([...listing.files, ...files.map(([file]) => file)])],
    texts: new Map([...listing.texts, ...files.filter(([file]) => wantsText(file))]),
  };
}

/** The offer, as it is put to the user. */
export const runnerOffers = (runners: readonly FirstRunner[]): string[] =>
  runners.map(
    ({ name, files }) =>
      `The project has no tests, so a run's first commit adds ${name} as its runner, in ${Object.keys(files).join(" and ")}. Any lockfile is kept in step.`,
  );
