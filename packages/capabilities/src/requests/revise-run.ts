import { revise, type ReviseOptions } from "@brunchkit/cook/internal";
import { readFeedback } from "@brunchkit/forge/internal";
import { readRun } from "@brunchkit/run-store";
import { badInput, rethrow } from "../capability-error.js";
import type { CarriedOn } from "../carry-on.js";
import { landIfWished, type RequestChoices, wishToLand } from "./do-request.js";
import { requestWords } from "./request-words.js";

/** What to add to a completed run: any of words, what its pull request asks for, and a branch that has moved. */
export interface ReviseRunOptions extends RequestChoices, Omit<ReviseOptions, "words" | "toLand"> {
  readonly words?: string | undefined;
  /** Takes the open review comments and the failing checks of the run's pull request. */
  readonly fromPr?: boolean | undefined;
}

/** Revises a run on its own branch. Rejects with a `CapabilityError` if the revision does not begin. */
export async function reviseRun(options: ReviseRunOptions): Promise<CarriedOn> {
  try {
    const { fromPr, onto, env = process.env, signal } = options;
    const typed = options.words === undefined ? undefined : requestWords(options.words);
    if (typed === undefined && !fromPr && onto === undefined)
      throw badInput(
        "empty-request",
        "There is nothing to revise.",
        "Say what to change, or pass --from-pr or --onto REF.",
      );
    const before = await readRun(options);
    const { runId, repo, branch } = before;
    // A run with no branch has no pull request, and `revise` says why it has none.
    const feedback = fromPr && branch !== null ? await readFeedback({ dir: repo, branch, env, signal }) : undefined;
    const asked = feedback?.count === 0 ? undefined : feedback;
    const text = [typed, asked?.text].filter(Boolean).join("\n\n");
    const run = await revise({
      ...options,
      run: runId,
      words: text === "" ? undefined : { text, url: asked?.url },
      toLand: await wishToLand(options),
    });
    const notes = [
      ...(feedback && !asked ? [`${feedback.url} has no open comment and no failing check.`] : []),
      ...(run.notes ?? []),
    ];
    return await landIfWished(notes.length > 0 ? { ...run, notes } : run, options);
  } catch (error) {
    return rethrow(error);
  }
}
