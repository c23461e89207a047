import { bullets, data, paragraphs } from "@brunchkit/agent-host/prompt";
import type { Failure } from "@brunchkit/run-state/internal";
import { type Background, lastTurn, theProject, theWork } from "./background.js";

export interface CodeWriterInput {
  readonly background: Background;
  readonly failure: Failure | undefined;
  readonly notes: readonly string[];
  /** How the targets fail without the code. */
  readonly red: readonly string[];
  /** What it is told of its commit message and its notes. */
  readonly handOver: string;
}

export function codeWriterPrompt({ background, failure, notes, red, handOver }: CodeWriterInput): string {
  return paragraphs(
    background.brief.kind === "slice"
      ? "You write the code for one slice of a larger plan. Its tests, if it has any, are written and frozen."
      : "You repair work that has landed. Its parts pass their own tests, and a check of the whole does not.",
    theWork(background),
    theProject(background),
    lastTurn(failure, notes) ?? (red.length > 0 && `# How the targets fail now\n\n${data("failures", bullets(red))}`),
    "# Rules",
    bullets([
      "Do what the work describes, for every input and not only those in the tests, and wire it in where it is used. A reviewer reads your change.",
      "The targets must pass, and every test and gate that passed before must still pass. They are run in a clean checkout, without ignored files.",
      "Tests, the helpers and data that only they use, snapshots, test scripts and the configuration of runners, linters and type checkers are frozen, and so are new files of those kinds. " +
        "Your changes to them are undone, unless the path is listed above as one that the work writes.",
      "Never change an assertion library, or have the code look for the test runner. Fix what a linter or type checker finds. " +
        'If a comment or attribute that turns one off is needed, declare it: call the `suppress` tool, or give the result {"suppressions": [{"path": "…", "reason": "…"}]}.',
      "Other agents are at work on other slices. Change only what this work needs. You may add dependencies with the package manager.",
      'If a test is wrong, do not work around it: call the `dispute` tool, or give the result {"dispute": "why it is wrong"}.',
      'If the work cannot be done honestly as described, say so: call the `blocked` tool, or give the result {"blocked": "your question"}.',
      "Without those tools, a result is JSON written to the file that the variable BRUNCH_RESULT names.",
      "Run the targets, and the project's checks if any are listed, before you stop. Do not commit: the files in your folder are what counts.",
    ]),
    handOver,
  );
}
