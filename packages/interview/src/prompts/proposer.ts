import { bullets, paragraphs } from "@brunchkit/agent-host/prompt";
import type { ChatView } from "../chats/chat-view.js";
import { CHANGES, COMPLETE, THE_CODE, theSpec } from "./spec-text.js";
import { theTranscript } from "./transcript.js";

export const proposerPrompt = ({ chat, spec }: ChatView, hasCode: boolean): string =>
  paragraphs(
    "A person who is being interviewed about software wants to skip the questions. Offer two or three complete specs, of which they will take one whole.",
    "# Rules",
    bullets([
      "Keep to all that they have said. The candidates differ in how they settle what is still open, and in ways that matter to this person.",
      "`summary` says what it builds, and `tradeoffs` what it gains and gives up beside the others.",
      "Each one's `changes` apply to the spec below, by themselves. Record what you chose as decisions, and what you guessed as assumptions.",
      COMPLETE,
      "If they have turned down earlier candidates, follow what they said of those.",
    ]),
    hasCode && THE_CODE,
    "# Changes",
    CHANGES,
    "# The spec so far",
    theSpec(spec),
    "# The interview so far",
    theTranscript(chat),
  );
