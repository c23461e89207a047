import { changesBetween, type GitError, type Repository } from "@brunchkit/git-workspace";
import { changedLines, readBlobs } from "@brunchkit/git-workspace/internal";
import { canMutate, isCode, type Mutants, type Mutator } from "@brunchkit/mutation";
import * as Effect from "effect/Effect";
import type { Subject } from "../breakdown.js";

/** A changed file, and what can be done to it. */
interface ChangedSource extends Pick<Mutants, "mutants" | "tripwire"> {
  readonly file: string;
  readonly text: string;
}

/** The code that a change touches. */
export interface ChangedSources {
  readonly sources: readonly ChangedSource[];
  /** Why each other file of code is not mutated, a sentence each. */
  readonly leftOut: readonly string[];
  /** Those files. */
  readonly unmutated: readonly string[];
}

interface SourceRequest extends Subject {
  readonly isSource: (path: string) => boolean;
  /** Whether checks run in a sandbox. */
  readonly confined: boolean;
}

/** Far more files than there are runs for. */
const MAX_FILES = 200;

/** Makes the mutants of the lines in which a commit differs from its reference. */
export function changedSources(
  repository: Repository,
  mutator: Mutator,
  { commit, reference, isSource, confined }: SourceRequest,
): Effect.Effect<ChangedSources, GitError> {
  return Effect.gen(function* () {
    const code = (yield* changesBetween(repository, reference, commit)).flatMap(({ path, after }) =>
      after?.type === "file" && isCode(path) && isSource(path) ? after : [],
    );
    if (code.length === 0) return { sources: [], leftOut: [], unmutated: [] };
    const linesOf = yield* changedLines(repository, reference, commit);
    const rewritten = code.filter(({ object }) => linesOf.get(object)?.length);
    const entries = rewritten.slice(0, MAX_FILES);
    const texts = yield* readBlobs(
      repository,
      entries.map(({ object }) => object),
    );
    const sources: ChangedSource[] = [];
    const unmutated: string[] = [];
    const leftOut =
      rewritten.length > MAX_FILES ? [`Only the first ${MAX_FILES} of ${rewritten.length} files were mutated.`] : [];
    for (const { path: file, object } of entries) {
      const text = texts.get(object) ?? "";
      const leaveOut = (why: string): void => {
        leftOut.push(`${file} was not mutated: ${why}`);
        unmutated.push(file);
      };
      if (!canMutate(file)) leaveOut("Brunch has no grammar for its language.");
      // Writing such a text back would change more than the mutant does.
      else if (text.includes("\uFFFD")) leaveOut("it is not UTF-8.");
      else {
        const lines = linesOf.get(object) ?? [];
        const { problem, deletes, mutants, tripwire } = yield* Effect.promise(() =>
          mutator.mutantsOf({ file, text, lines }),
        );
        if (problem !== undefined) leaveOut(problem);
        else if (deletes && !confined) leaveOut("it deletes files or ends processes, and there is no sandbox.");
        else if (mutants.length > 0) sources.push({ file, text, mutants, tripwire });
      }
    }
    return { sources, leftOut, unmutated };
  });
}
