import { withDiff } from "@brunchkit/intent-graph";
import type { Chat } from "@brunchkit/interview/internal";
import { renderCandidates, renderQuestion, renderSummary, type TurnOf } from "../render/conversation/interview-turn.js";
import { renderItems } from "../render/conversation/item-tree.js";
import { aside, paragraph, warning } from "../render/conversation/layout.js";
import { dimLine } from "../render/conversation/recap.js";
import type { Answer, Conversation } from "./conversation.js";
import { type Input, isNo, isYes, readChoice } from "./read-input.js";

/** An interviewer's turn, and how it is answered. */
export interface Form {
  readonly title: string;
  readonly body: string;
  /** What can be typed. */
  readonly hint: string;
  /** Its own commands, beside those of every turn. */
  readonly commands: readonly string[];
  /** Gives what to store, or nothing to ask again. It also gets /next and /speed-up. */
  readonly take: (input: Exclude<Input, { kind: "empty" }>) => Answer | undefined | Promise<Answer | undefined>;
  /** Words that have been typed and not yet stored. */
  readonly unsent?: () => Answer | undefined;
}

const actionOf = (name: string): Answer => ({ action: name as NonNullable<Answer["action"]> });

export function questionForm({ screen }: Conversation, question: TurnOf<"question">, { turns }: Chat): Form {
  const { options, recommended = 1 } = question;
  return {
    title: `question ${turns.filter(({ kind }) => kind === "question").length}`,
    body: renderQuestion(screen, question),
    hint:
      options.length === 0
        ? "Answer in your own words, or /help."
        : `Type ${recommended} to pick, "${recommended}: more words" to pick and add, or your own answer.`,
    commands: [],
    take(input) {
      if (input.kind === "command") return actionOf(input.name);
      const choice = options.length > 0 ? readChoice(input.text) : undefined;
      if (!choice) return { text: input.text };
      const label = options[choice.option - 1]?.label;
      screen.print(
        label === undefined
          ? warning(
              screen,
              `The options are 1 to ${options.length}. To answer with a number, add a word, as in "${choice.option} days".`,
            )
          : dimLine(screen, "  Picked: ", label),
      );
      return label === undefined ? undefined : choice;
    },
  };
}

export const summaryForm = ({ screen }: Conversation, summary: TurnOf<"summary">): Form => ({
  title: "summary",
  body: renderSummary(screen, summary),
  hint: "Type yes to accept it, or say what is missing or wrong.",
  commands: ["accept"],
  take(input) {
    if (input.kind === "command") return actionOf(input.name);
    if (isNo(input.text)) return screen.print(aside(screen, "Say what is missing or wrong."));
    return isYes(input.text) ? { action: "accept" } : { text: input.text };
  },
});

export function candidatesForm(
  { screen, workspace }: Conversation,
  turn: TurnOf<"candidates">,
  { specId }: Chat,
): Form {
  const { candidates } = turn;
  const hint =
    "Type a number to read one in full, /accept and its number to take it, or say what should differ. /next goes back to the interview.";
  const refuse = (): undefined =>
    screen.print(warning(screen, `Name a candidate from 1 to ${candidates.length}, as in /accept 1.`));
  return {
    title: "candidates",
    body: renderCandidates(screen, turn),
    hint,
    commands: ["accept"],
    async take(input) {
      if (input.kind === "command" && input.name !== "accept") return actionOf(input.name);
      if (input.kind === "command")
        return candidates[(input.number ?? 0) - 1] ? { action: "accept", option: input.number } : refuse();
      if (isYes(input.text.replace(/ +\d+$/, ""))) return refuse();
      const choice = readChoice(input.text);
      if (!choice) return { text: input.text };
      const candidate = candidates[choice.option - 1];
      if (!candidate) return refuse();
      if (choice.text !== "") return choice;
      const spec = withDiff(await workspace.call("spec.read", { specId }), candidate.diff);
      screen.block(paragraph(screen, candidate.name, { lead: `${choice.option}  `, style: screen.colors.bold }));
      screen.block(renderItems(screen, spec, candidate.diff));
      screen.block(aside(screen, `/accept ${choice.option} takes this one. /show lists them again.`));
      return undefined;
    },
  };
}
