import type { Chat } from "@brunchkit/interview/internal";
import { renderReview, type TurnOf } from "../render/conversation/interview-turn.js";
import { aside, warning } from "../render/conversation/layout.js";
import { lines, plural } from "../render/text.js";
import type { Answer, Conversation } from "./conversation.js";
import type { Form } from "./forms.js";
import { isYes, readComments } from "./read-input.js";

/** Comments gather until /send, so that the interviewer is paid once for all of them. */
export function reviewForm({ screen }: Conversation, review: TurnOf<"review">, chat: Chat): Form {
  const inSet = new Set(review.items.map(({ code }) => code));
  const inDiff = chat.proposals.find(({ proposalId }) => proposalId === review.proposalId)?.diff.items ?? [];
  const comments = new Map<string, string>();
  let note = "";
  const unsent = (): Answer | undefined =>
    note !== "" || comments.size > 0 ? { text: note, comments: Object.fromEntries(comments) } : undefined;
  const refuse = (why: string): undefined => screen.print(warning(screen, why));

  function gather(words: string): undefined {
    for (const { code, text } of readComments(words)) {
      if (text === "") refuse(`Say what is wrong with ${code} after the colon.`);
      else if (code === undefined) note = lines(note, text);
      else if (inSet.has(code)) comments.set(code, lines(comments.get(code), text));
      else {
        // The store takes comments only on the set as it would be, which has no removed item.
        note = lines(note, `${code}: ${text}`);
        if (!inDiff.some((entry) => entry.code === code))
          refuse(`${code} is not in this set, so that is kept as a general note.`);
      }
    }
    const held = [
      comments.size > 0 && `${plural(comments.size, "comment")} (${[...comments.keys()].join(", ")})`,
      note && "a general note",
    ];
    if (unsent())
      screen.print(aside(screen, `Not sent yet: ${held.filter(Boolean).join(" and ")}. Add more, or /send.`, "  "));
    return undefined;
  }
  return {
    title: "review",
    body: renderReview(screen, review, chat),
    hint: `/accept takes the whole set. Or comment, as in "${review.items.find(({ kind }) => kind === "requirement")?.code ?? "R1"}: too strict" or with a general note, and then /send.`,
    commands: ["accept", "send", "clear"],
    unsent,
    take(input) {
      if (input.kind === "words")
        return isYes(input.text) ? refuse("To accept the whole set, type /accept.") : gather(input.text);
      switch (input.name) {
        case "accept":
          if (input.number !== undefined) return refuse("A review is accepted whole, with /accept alone.");
          return unsent()
            ? refuse("You have comments that are not sent. /send them, or /clear them and then /accept.")
            : { action: "accept" };
        case "send":
          return unsent() ?? refuse("There is nothing to send. Comment first, or /accept.");
        case "clear":
          note = "";
          comments.clear();
          return screen.print(aside(screen, "Your comments are dropped.", "  "));
        case "speed-up":
          return { ...unsent(), action: "speed-up" };
        default:
          return refuse("This phase ends when its set is accepted. /accept it, or comment and /send.");
      }
    },
  };
}
