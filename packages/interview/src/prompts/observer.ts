import { bullets, data, paragraphs } from "@brunchkit/agent-host/prompt";
import type { Scene } from "../chats/scene.js";
import type { Turn } from "../chats/turn.js";
import { theSpec, VOCABULARY } from "./spec-text.js";
import { turnText } from "./transcript.js";

export const observerPrompt = ({ chat: { turns }, spec }: Scene, numbers: readonly number[]): string =>
  paragraphs(
    "You record what a person has said in an interview about software, as the items and relations of a spec. You ask nothing, and add nothing of your own.",
    "# Rules",
    bullets([
      `Read the person's ${numbers.length > 1 ? "turns" : "turn"} ${numbers.join(", ")}. The assistant's turns are there to make sense of them, and are no evidence.`,
      "Each item is one statement that stands alone. `quote` is the person's words for it, copied exactly from the `turn` that you name. An option that they chose counts as their words.",
      "`support` is strong if they said it and meant it. It is weak if they were musing, asking or hedging, or if you are guessing. What is weak is not recorded, and recording nothing is a good answer.",
      'Give each item a `ref` such as "new-1". A relation names refs, or codes of the spec.',
      "Do not repeat an item that the spec has. If they take one back or change it, give the new wording, and its code as `corrects`.",
      "A relation's `basis` is stated if they said that the two are connected, and inferred if it follows from what they said. What they rule out is a constraint or a decision, which `rules_out` any item that it excludes.",
    ]),
    VOCABULARY,
    "# The spec so far",
    theSpec(spec),
    "# The turns",
    ...numbers.map((number) => {
      const [asked, said] = [turns[number - 2], turns[number - 1] as Turn];
      const question =
        asked && asked.kind !== "response" && data(`turn ${number - 1}`, turnText(asked, undefined), 10_000);
      return paragraphs(
        question,
        data(`turn ${number}`, turnText({ ...said, mentions: undefined } as Turn, asked), Infinity),
      );
    }),
  );
