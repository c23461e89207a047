import type { GitError } from "@brunchkit/git-workspace";
import { readBlobs } from "@brunchkit/git-workspace/internal";
import type { Work } from "@brunchkit/run-state/internal";
import type { Violation } from "@brunchkit/verdict/internal";
import * as Effect from "effect/Effect";
import type { RunConfig } from "./run-config.js";
import { Verifier } from "./verifier.js";

/** The two commits that a request merges, and what conflicted. */
export type Sides = NonNullable<Work["merge"]>;

/** The commit at which the two sides parted. */
export const ancestorOf = ({ repository }: RunConfig, { ours, theirs }: Sides): Effect.Effect<string, GitError> =>
  Effect.map(repository.git(["merge-base", ours, theirs]), ({ stdout }) => stdout.trim());

/** These also underline headings, so they count only in a file that conflicted, and beyond what its two sides have. */
const INNER_MARKER = /^(={7}|\|{7}( .*)?)\r?$/gm;

/** The conflicted files in which a writer took out the lines around a conflict, and left the one inside it. */
export function halfSettled(
  { repository }: RunConfig,
  { ours, theirs, conflicts }: Sides,
  commit: string,
): Effect.Effect<Violation[], GitError, Verifier> {
  return Effect.gen(function* () {
    const views = yield* Effect.forEach([commit, ours, theirs], (each) => Verifier.view(each));
    const blobsOf = (path: string): (string | undefined)[] =>
      views.map(({ entries }) => entries.get(path)).map((entry) => (entry?.type === "file" ? entry.object : undefined));
    const texts = yield* readBlobs(
      repository,
      conflicts.flatMap(blobsOf).filter((blob) => blob !== undefined),
    );
    const markersIn = (blob: string | undefined): number => texts.get(blob ?? "")?.match(INNER_MARKER)?.length ?? 0;
    return conflicts.flatMap((path) => {
      const [left = 0, inOurs = 0, inTheirs = 0] = blobsOf(path).map(markersIn);
      return left > inOurs + inTheirs ? { path, message: "has conflict markers in it" } : [];
    });
  });
}
