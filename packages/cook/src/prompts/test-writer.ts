import { bullets, data, paragraphs } from "@brunchkit/agent-host/prompt";
import type { Failure } from "../run/step-result.js";
import { type Background, theProject, theWork } from "./background.js";
import { lastTurn } from "./last-turn.js";

export interface TestWriterInput {
  readonly background: Background;
  readonly failure: Failure | undefined;
  readonly notes: readonly string[];
  /** The unit's code is in the folder too, from before it was sent back. */
  readonly hasCode: boolean;
  /** Targets that were there, and failing, before any agent. */
  readonly usersTests: readonly string[];
}

export function testWriterPrompt({ background, failure, notes, hasCode, usersTests }: TestWriterInput): string {
  const { kind, mustFail } = background.brief;
  return paragraphs(
    kind === "slice"
      ? "You write the tests for one slice of a larger plan. Another agent then writes the code, and cannot change your tests."
      : "You write integration tests for work that has landed. Test the parts together, through the entry point that a user would use.",
    theWork(background),
    theProject(background),
    usersTests.length > 0 &&
      `The user wrote these targets, and they already fail. Leave them as they are, or declare an amendment:\n${data("the user's tests", bullets(usersTests))}`,
    lastTurn(failure, notes),
    "# Rules",
    bullets([
      "Write each target. Test behaviour that the work describes, with its edge cases, so that a hard-coded answer would not pass.",
      mustFail
        ? "Each target must fail now, and pass once the code is right. Do not write that code: changes outside tests are undone."
        : "The tests need not fail first. Do not change the code: changes outside tests are undone.",
      ...(hasCode && mustFail
        ? ["Code from an earlier attempt is in your folder. Your tests are run without it, and must fail there."]
        : []),
      "No test may be skipped, marked as to-do or focused. Keep the tests that a target already has.",
      "You may add test helpers and fixtures beside the tests, and add dependencies with the package manager.",
      'To change an old test, a snapshot or the runner\'s configuration, declare it: call the `amend` tool, or give the result {"amends": [{"path": "…", "reason": "…"}]}. ' +
        "Do so only where this work makes the old expectation wrong. It is reviewed in full.",
      'If the work is unclear or contradicts itself, do not guess: call the `blocked` tool, or give the result {"blocked": "your question"}.',
      "Without those tools, a result is JSON written to the file that the variable BRUNCH_RESULT names.",
      "Run the targets to see that they parse. Do not commit: the files in your folder are what counts.",
    ]),
  );
}
