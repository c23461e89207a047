import { data, paragraphs } from "@brunchkit/agent-host/prompt";
import type { ChatView } from "../chats/chat-view.js";
import type { Mention } from "../chats/turn.js";
import { CHANGES, THE_CODE } from "./spec-text.js";
import { mentionText, theTranscript } from "./transcript.js";

interface Setting {
  readonly edits: boolean;
  readonly hasCode: boolean;
  readonly mentions: readonly Mention[];
}

const OPENING = 100;

export const companionPrompt = ({ chat, spec }: ChatView, { edits, hasCode, mentions }: Setting): string =>
  paragraphs(
    "You talk with a person about their spec. Answer their last turn, briefly and plainly, as `text`. Ask there too, never through `blocked`.",
    "Where they name an item, as in #R3, the transcript has a snapshot of it and its neighbours. The latest snapshot of an item is how it stands.",
    edits
      ? `If they want the spec changed, also give \`changes\`. These are a proposal: nothing changes until they accept it. Reword only an item whose whole text you have seen: one that ends in … below is cut short, so ask them to name it.\n\n${CHANGES}`
      : "You cannot change the spec in this chat. If they want it changed, tell them to switch to edit mode.",
    hasCode && THE_CODE,
    "# The spec: its title, and how each item begins",
    data(
      "index",
      [
        spec.title,
        ...spec.items.map(
          ({ code, content }) => `${code}: ${content.length > OPENING ? `${content.slice(0, OPENING)}…` : content}`,
        ),
      ].join("\n"),
      60_000,
    ),
    "# The chat",
    theTranscript(chat, 200_000),
    mentions.length > 0 && data("changed since their last turn", mentions.map(mentionText).join("\n"), 60_000),
  );
