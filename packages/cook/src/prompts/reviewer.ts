import { bullets, data, paragraphs } from "@brunchkit/agent-host/prompt";
import { clip, type Concern, describeFinding } from "@brunchkit/run-state/internal";
import type { Amendment, Cover, DeclaredEvasion, TestCount } from "@brunchkit/verdict/internal";
import type { FilePatch } from "../review/diff-with-moves.js";
import type { MechanicalDiff } from "../review/mechanical.js";
import { type Background, theProject, theWork } from "./background.js";
import { MAX_PATCH, theDiff } from "./the-diff.js";

const LENSES = {
  correctness: [
    "Does the code do what the work describes for inputs that the tests do not try, or does it special-case them, or detect that it is under test?",
    "Is anything stubbed, swallowed, or written and never called?",
    "Would the tests fail if the code were wrong? Was an old test weakened or dropped without need?",
  ],
  security: [
    "Can input from outside reach a shell, a query, a path or a page without being checked?",
    "Are secrets exposed, permissions widened, or data destroyed without a way back?",
    "Is each new dependency needed, and is it the package that it seems to be?",
  ],
  quality: [
    "Does it break a caller, a stored format or a public interface?",
    "Does it follow this project's conventions, and reuse what the project already has?",
    "Are failures handled, and will the next reader understand it?",
  ],
};

export const LENS_NAMES = ["correctness", "security", "quality"] as const;

export type Lens = (typeof LENS_NAMES)[number];

/** Lenses are used side by side, and each that ran the project would need an install of its own. */
export const onlyReads = (lenses: readonly Lens[]): boolean => !lenses.includes("correctness");

export interface ReviewerInput {
  readonly background: Background;
  readonly lenses: readonly Lens[];
  readonly sections: readonly FilePatch[];
  readonly mechanical: MechanicalDiff | undefined;
  /** Present if its code writer was free to change old tests. `suite` is there if it did. */
  readonly transformation: { readonly suite: TestCount | undefined } | undefined;
  /** Of a merge: what the other branch did to the files that conflicted. */
  readonly theirs: readonly FilePatch[];
  readonly amendments: readonly Amendment[];
  readonly suppressions: readonly DeclaredEvasion[];
  /** The tests that the report will give as evidence for each criterion. */
  readonly covers?: readonly Cover[] | undefined;
  /** The blockers of the last review. */
  readonly earlier: string | undefined;
  /** What earlier reviews raised and did not block on, and is still open. */
  readonly concerns?: readonly Concern[] | undefined;
  /** What the code writer has said of the change. */
  readonly writersWords?: string | undefined;
}

export function reviewerPrompt(input: ReviewerInput): string {
  const { background, lenses, sections, theirs, amendments, suppressions, covers = [], earlier, concerns = [] } = input;
  const isFirst = lenses.includes("correctness");
  return paragraphs(
    `You review another agent's change for ${lenses.join(", ").replace(/, (?=\w+$)/, " and ")}. Its tests pass, which is no proof that it is right: look for the way in which it is wrong.`,
    theWork(background),
    theProject(background),
    "# The change",
    onlyReads(lenses)
      ? "Your folder holds the result, but has not been set up. Read it, and run none of the project's commands: they have passed."
      : "Your folder holds the result.",
    theDiff(sections, input.mechanical),
    theirs.length > 0 &&
      `For the files that conflicted, that diff starts from this branch's side. This is what the other branch did to them. Block the merge if any of it was lost:\n${data("the other branch's diff", theirs.map(({ text }) => text).join(""), MAX_PATCH / 2)}`,
    input.writersWords,
    amendments.length > 0 &&
      `It amends old tests or their configuration. Block it unless the work calls for each:\n${data("amendments", bullets(amendments.map(({ path, reason }) => `${path}: ${reason}`)))}`,
    input.transformation && noNewBehaviour(input.transformation.suite),
    suppressions.length > 0 &&
      `These lines turn a check off, or act otherwise under test. Block it unless each reason is true, and the cause could not be fixed instead:\n${data("suppressions", bullets(suppressions.map(({ path, line, comment, reason }) => `${path}:${line}: ${comment}\n  Reason: ${reason}`)))}`,
    isFirst &&
      covers.length > 0 &&
      `The user will be told that these tests show a criterion to be met. Raise a concern for each criterion that its tests would not miss:\n${data("evidence", bullets(covers.map(({ criterion, name }) => `${criterion}: ${name}`)))}`,
    earlier &&
      `An earlier review blocked it for these. If one still holds, report it under the same title:\n${data("earlier blockers", earlier)}`,
    isFirst &&
      concerns.length > 0 &&
      `Earlier reviewers and writers raised these, and the reader will be told of them. If you see in your folder that one holds no longer, give its number in your answer, as "settled": [1]. Do not report the others again:\n${data("open concerns", concerns.map((concern, index) => `${index + 1}. ${clip(describeFinding(concern), 1000)}`).join("\n"))}`,
    "# What to ask",
    bullets(lenses.flatMap((lens) => LENSES[lens])),
    "A blocker sends the change back: use it for what must not be merged. Concerns and nits go to the person who reads the branch.",
    FINDINGS_FORM,
  );
}

const noNewBehaviour = (suite: TestCount | undefined): string =>
  paragraphs(
    "No test had to fail first, and its writer could change the tests that judge it. So block it if behaviour changes that the work does not ask to change, " +
      "or if a test now asks for less: another expected value, a looser comparison, or an assertion that is never reached.",
    suite && `${suite.before} tests passed before it, and ${suite.after} pass now.`,
    suite &&
      suite.gone.length > 0 &&
      `These names are gone. Each test must live on under one of the new names:\n${data("gone", bullets(suite.gone), 10_000)}\n${data("new", bullets(suite.added), 10_000)}`,
  );

/** How a reviewer answers. */
export const FINDINGS_FORM =
  "Answer by calling the `report_findings` tool. Without that tool, write this JSON to the file that the variable BRUNCH_RESULT names:\n" +
  '{"findings": [{"severity": "blocker" or "concern" or "nit", "title": "…", "file": "…", "detail": "…"}]}\n' +
  "`file` and `detail` are optional, and the list may be empty. Any edit that you make is thrown away.";
