import { existsSync } from "node:fs";
import path from "node:path";
import type { Diff, Spec } from "@brunchkit/intent-graph";
import type { ItemKind } from "@brunchkit/intent-graph/internal";
import * as S from "effect/Schema";
import { type Agents, askAgent, NonBlank } from "../asking.js";
import { changesetOf, type ChatView, type PendingTurn, tryChanges } from "../chats/chat-view.js";
import type { Phase, Question } from "../chats/turn.js";
import { ChangeSchema } from "../ledger/change-schema.js";
import { propose } from "../ledger/proposals.js";
import { interviewerPrompt } from "../prompts/interviewer.js";
import { criterionFaults, requirementFaults, reviewSet } from "./review-set.js";

/** The first question needs no model, so the first answer can be kept before any agent is set up. */
export const OPENING: Question = {
  kind: "question",
  findings: [],
  text: "What do you want to build, and who is it for?",
  why: "Everything else is drawn from this. A few sentences are enough.",
  options: [],
};

const Answer = S.Struct({
  findings: S.optional(S.Array(S.Struct({ text: NonBlank, file: S.optional(NonBlank), url: S.optional(NonBlank) }))),
  question: S.optional(
    S.Struct({
      text: NonBlank,
      why: NonBlank,
      options: S.optional(S.Array(S.Struct({ label: NonBlank, detail: S.optional(S.String) }))),
      recommended: S.optional(S.Number),
    }),
  ),
  summary: S.optional(NonBlank),
  review: S.optional(S.Struct({ text: NonBlank, changes: S.Array(ChangeSchema) })),
});
type Answer = typeof Answer.Type;

const REVIEWS: Partial<
  Record<Phase, { readonly kinds: readonly ItemKind[]; readonly faults: (spec: Spec) => string[] }>
> = {
  requirements: { kinds: ["requirement"], faults: requirementFaults },
  criteria: { kinds: ["requirement", "invariant", "criterion", "example"], faults: criterionFaults },
};

/** The interviewer's next turn: a question, or what closes the phase. */
export async function nextQuestion(view: ChatView, agents: Agents): Promise<PendingTurn> {
  const { chat } = view;
  const phase = chat.kind === "interview" ? chat.phase : "done";
  const last = chat.turns.at(-1);
  const set = REVIEWS[phase];
  const mustClose =
    set !== undefined &&
    (last?.kind === "review" || (last?.kind === "response" && last.action === "next" && last.phase === phase));
  const allowed: (keyof Answer)[] = mustClose ? ["review"] : ["question", set ? "review" : "summary"];
  const cwd = await agents.code?.();
  const research = agents.research ?? false;
  const answer = await askAgent(agents, {
    role: "interviewer",
    unit: `turn-${chat.turns.length + 1}`,
    prompt: interviewerPrompt(view, {
      phase,
      mustClose,
      lacks: set?.faults(view.spec) ?? [],
      hasCode: cwd !== undefined,
      research,
    }),
    cwd,
    research,
    tool: "submit_turn",
    shape: Answer,
    spoken: [["question", "text"], ["summary"], ["review", "text"]],
    faults(given) {
      const parts = (["question", "summary", "review"] as const).filter((part) => given[part] !== undefined);
      if (parts.length !== 1 || !parts.every((part) => allowed.includes(part)))
        return [`Give exactly one of: ${allowed.join(", ")}.`];
      const tried = given.review && tryChanges(view, given.review.changes);
      return [
        ...findingFaults(given, cwd),
        ...optionFaults(given),
        ...(tried?.faults ?? []),
        ...((tried?.spec && set?.faults(tried.spec)) ?? []),
      ];
    },
  });
  const { question, summary = "", review } = answer;
  const findings = (answer.findings ?? []).map((finding) => ({ ...finding, provisional: finding.url !== undefined }));
  if (question) return () => ({ kind: "question", findings, ...question, options: question.options ?? [] });
  if (!review) return () => ({ kind: "summary", findings, text: summary });
  const { spec, diff } = tryChanges(view, review.changes);
  const shown = reviewSet(spec as Spec, diff as Diff, set?.kinds ?? []);
  const signature = { author: "interviewer", cause: `the ${phase} were accepted in ${chat.chatId}` };
  return (db) => ({
    kind: "review",
    findings,
    text: review.text,
    ...shown,
    proposalId: propose(db, changesetOf(view, review.changes, signature)).proposalId,
  });
}

function optionFaults({ question }: Answer): string[] {
  const { options = [], recommended } = question ?? {};
  if (options.length === 0) return recommended === undefined ? [] : ["There are no options to recommend."];
  if (options.length < 2 || options.length > 6) return ["Give two to six options, or none."];
  return options[(recommended ?? 0) - 1] ? [] : [`Recommend one option, by its number from 1 to ${options.length}.`];
}

const findingFaults = ({ findings = [] }: Answer, cwd: string | undefined): string[] =>
  findings.flatMap(({ text, file, url }) => {
    if ((file === undefined) === (url === undefined))
      return `The finding ${JSON.stringify(text)} must have either a file or a url.`;
    if (url !== undefined)
      return /^https?:\/\//.test(url) ? [] : `${JSON.stringify(url)} is not an http or https address.`;
    const staysInside = !path.isAbsolute(file ?? "") && path.normalize(file ?? "").split(path.sep)[0] !== "..";
    return cwd !== undefined && staysInside && existsSync(path.join(cwd, file ?? ""))
      ? []
      : `There is no file ${JSON.stringify(file)} in the repository. Give a path from its root, with no line number.`;
  });
