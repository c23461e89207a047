import type { GitError } from "@brunchkit/git-workspace";
import { placeIn } from "@brunchkit/project/internal";
import type { ChangedFile, Freeze } from "@brunchkit/verdict/internal";
import { projectOf } from "@brunchkit/verifier/internal";
import * as Effect from "effect/Effect";
import type { RequestResult } from "../agents/request-result.js";
import type { StepInput } from "../work/step.js";
import { Verifier } from "../work/verifier.js";
import { type Choice, chooseTargets } from "./choose-targets.js";

/** A request whose test writer said that there can be no test has no targets, so it is given the plan's to start from again. */
export function withSuggestedTargets(input: StepInput): StepInput {
  const planned = input.config.briefs.get(input.brief.id);
  return input.work.noTest !== undefined && planned ? { ...input, brief: planned } : input;
}

/** What a request is to be judged by, once its test writer has left `commit`. */
export function choiceAfter(
  { config, brief, unit, work }: StepInput,
  turn: {
    said: RequestResult;
    commit: string;
    changes: readonly ChangedFile[];
    freeze: Freeze;
    offered: readonly string[];
  },
): Effect.Effect<Choice, GitError, Verifier> {
  return Effect.zipWith(Verifier.view(work.base), Verifier.view(turn.commit), (before, { entries, listing }) =>
    chooseTargets({
      ...turn,
      work,
      suggested: brief.targets,
      wasRed: (unit.evidence.red?.strength ?? "none") !== "none",
      isOld: (path) => before.entries.has(path),
      problemOf(path) {
        const project = projectOf(config.projects, path);
        if (entries.get(path)?.type !== "file")
          return "there is no such file. Give its path from the repository's root.";
        if (!project) return "it is in no project that this run tests.";
        if (!["test", "target"].includes(turn.freeze.roleOf(path))) return "it is not a file of tests alone.";
        return project.profile.toolchain.targetProblem(placeIn(project, listing), path);
      },
    }),
  );
}
