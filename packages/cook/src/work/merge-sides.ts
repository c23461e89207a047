import type { GitError } from "@brunchkit/git-workspace";
import { readBlobs } from "@brunchkit/git-workspace/internal";
import type { Work } from "@brunchkit/run-state/internal";
import type { Conflict, Violation } from "@brunchkit/verdict/internal";
import * as Effect from "effect/Effect";
import type { RunConfig } from "./run-config.js";
import type { StepInput } from "./step.js";
import { Verifier } from "./verifier.js";

/** The two commits that a request merges, and what conflicted. */
export type Sides = NonNullable<Work["merge"]>;

/** The commit at which the two sides parted. */
export const ancestorOf = ({ repository }: RunConfig, { ours, theirs }: Sides): Effect.Effect<string, GitError> =>
  Effect.map(repository.git(["merge-base", ours, theirs]), ({ stdout }) => stdout.trim());

/** Each file that conflicted in a unit's merge, as its work now has it. None if it is no merge. */
export function conflictsOf({ config, unit, work }: StepInput): Effect.Effect<Conflict[], GitError, Verifier> {
  return Effect.gen(function* () {
    const { merge } = work;
    const asLeft = unit.request?.onto?.work.commit;
    if (!merge?.conflicts.length || asLeft === undefined) return [];
    const commits = [yield* ancestorOf(config, merge), merge.ours, merge.theirs, asLeft, work.commit];
    const views = yield* Effect.forEach(commits, (each) => Verifier.view(each));
    const blobsOf = (path: string): (string | undefined)[] =>
      views.map(({ entries }) => entries.get(path)).map((entry) => (entry?.type === "file" ? entry.object : undefined));
    const texts = yield* readBlobs(
      config.repository,
      merge.conflicts.flatMap(blobsOf).filter((blob) => blob !== undefined),
    );
    return merge.conflicts.map((path) => {
      const [ancestor, ours, theirs, marked, settled] = blobsOf(path).map((blob) => texts.get(blob ?? ""));
      return { path, ancestor, ours, theirs, marked, settled };
    });
  });
}

/** These also underline headings, so they count only in a file that conflicted, and beyond what its two sides have. */
const INNER_MARKER = /^(={7}|\|{7}( .*)?)\r?$/gm;

/** Says so if a writer took out the lines around a conflict, and left the one inside it. */
export function halfSettled({ path, ours, theirs, settled }: Conflict): Violation[] {
  const markersIn = (text: string | undefined): number => text?.match(INNER_MARKER)?.length ?? 0;
  const hasMore = markersIn(settled) > markersIn(ours) + markersIn(theirs);
  return hasMore ? [{ path, message: "has conflict markers in it" }] : [];
}
