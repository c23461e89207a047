import { bullets, data, paragraphs } from "@brunchkit/agent-host/prompt";
import type { ChatView } from "../chats/chat-view.js";
import type { Turn } from "../chats/turn.js";
import { theSpec, VOCABULARY } from "./spec-text.js";
import { turnText } from "./transcript.js";

export const observerPrompt = ({ chat: { turns }, spec }: ChatView, numbers: readonly number[]): string =>
  paragraphs(
    "You record what a person has said in an interview about software, as the items and relations of a spec. You ask nothing, and add nothing of your own.",
    "# Rules",
    bullets([
      `Read the person's ${numbers.length > 1 ? "turns" : "turn"} ${numbers.join(", ")}. The assistant's turns are there to make sense of them, and are no evidence.`,
      "Each item is one statement that stands alone. `quote` is the person's words for it, copied exactly from the `turn` that you name. An option that they chose counts as their words.",
      "`support` is strong if they said it and meant it. It is weak if they were musing, asking or hedging, or if you are guessing. List what is weak too: it is noted, and stays out of the spec. Two empty lists are a good answer where they settled nothing.",
      'Give each item a `ref` such as "new-1". A relation names refs, or codes of the spec, and has its own `turn`, `quote` and `support`.',
      "Do not repeat an item that the spec has. If they change one, give its whole new wording, and its code as `corrects`. If they take one back, record a decision which `rules_out` it or, where that relation cannot reach its kind, correct it to say what holds now.",
      "A relation's `basis` is stated if they said that the two are connected, and inferred if it follows from what they said. What they rule out is a constraint or a decision, which `rules_out` any item that it excludes.",
    ]),
    VOCABULARY,
    "# The spec so far",
    theSpec(spec),
    "# The turns",
    ...numbers.map((number) => exchangeText(turns, number)),
  );

/** A person's turn, after the turn that it answers. The longest response fits whole. */
export function exchangeText(turns: readonly Turn[], number: number): string {
  const asked = turns[number - 2];
  const said = turns[number - 1] as Turn;
  return paragraphs(
    asked && asked.kind !== "response" && data(`turn ${number - 1}`, turnText(asked, undefined), 10_000),
    data(`turn ${number}`, turnText({ ...said, mentions: undefined } as Turn, asked), 100_000),
  );
}
