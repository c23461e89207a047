import { changesBetween, type GitError, type Repository } from "@brunchkit/git-workspace";
import { readBlobs, type TreeEntry } from "@brunchkit/git-workspace/internal";
import { type ChangedFile, type Evasion, findEvasions, type Freeze, languageOf } from "@brunchkit/verdict/internal";
import * as Effect from "effect/Effect";

/** The suppressions and the tampering with tests that one commit has and another has not. */
export function evasionsBetween(
  repository: Repository,
  { freeze, from, to }: { freeze: Freeze; from: string; to: string },
): Effect.Effect<Evasion[], GitError> {
  return Effect.gen(function* () {
    const changes = (yield* changesBetween(repository, from, to)).filter(({ path }) => languageOf(path));
    const blobOf = (side: TreeEntry | undefined): string[] => (side?.type === "file" ? [side.object] : []);
    const texts = yield* readBlobs(
      repository,
      changes.flatMap(({ before, after }) => [...blobOf(before), ...blobOf(after)]),
    );
    const files = changes.map(({ path, before, after }): ChangedFile => ({
      path,
      kind: !before ? "added" : after ? "modified" : "deleted",
      type: "file",
      before: before && texts.get(before.object),
      after: after && texts.get(after.object),
    }));
    return findEvasions(files, freeze);
  });
}
