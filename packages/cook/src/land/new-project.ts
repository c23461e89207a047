import { type GitError, headCommit } from "@brunchkit/git-workspace";
import { commitHeldOutSpec, type HowToStart, howToStart, type Locations } from "@brunchkit/project/internal";
import type { RunState } from "@brunchkit/run-state/internal";
import { viewCommit } from "@brunchkit/verifier";
import * as Effect from "effect/Effect";

/** What is left to do once the run that started a project has landed as `landed`. Nothing, for any other run. */
export function finishNewProject(
  { state: { started }, locations }: { state: RunState; locations: Locations },
  landed: string,
): Effect.Effect<{ commit: string; newProject: HowToStart } | undefined, GitError> {
  return Effect.gen(function* () {
    const { repository } = locations;
    if (started.policy.newProject === undefined || !repository) return undefined;
    yield* commitHeldOutSpec(locations, repository);
    const commit = (yield* headCommit(repository)) ?? landed;
    const { listing } = yield* viewCommit(repository, commit);
    return { commit, newProject: howToStart(listing, started.projects.find(({ root }) => root === "")?.profile) };
  });
}
