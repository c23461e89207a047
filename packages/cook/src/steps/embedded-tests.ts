import { changesBetween, type GitError, readBlobs } from "@brunchkit/git-workspace";
import { projectOf } from "@brunchkit/verifier";
import * as Effect from "effect/Effect";
import type { Work } from "../run/step-result.js";
import type { Kitchen } from "./kitchen.js";

/** The source files in which a unit changed or dropped a test. Such files cannot be frozen, so they go to review. */
export function editedEmbeddedTests({ repository, projects }: Kitchen, work: Work): Effect.Effect<string[], GitError> {
  if (!projects.some(({ profile }) => profile.toolchain.embeddedTests)) return Effect.succeed([]);
  return Effect.gen(function* () {
    const holders = (yield* changesBetween(repository, work.base, work.commit)).flatMap(({ path, before, after }) => {
      const embedded = projectOf(projects, path)?.profile.toolchain.embeddedTests;
      return before?.type === "file" && embedded?.inFile(path) ? { path, embedded, before, after } : [];
    });
    const blobs = holders.flatMap(({ before, after }) => [
      before.object,
      ...(after?.type === "file" ? [after.object] : []),
    ]);
    const texts = yield* readBlobs(repository, blobs);
    return holders
      .filter(({ embedded, before, after }) => {
        const left = new Set(embedded.of(texts.get(after?.object ?? "") ?? ""));
        return embedded.of(texts.get(before.object) ?? "").some((test) => !left.has(test));
      })
      .map(({ path }) => path);
  });
}
