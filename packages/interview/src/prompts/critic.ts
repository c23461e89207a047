import { data, paragraphs } from "@brunchkit/agent-host/prompt";
import type { Spec } from "@brunchkit/intent-graph";
import type { ChatView } from "../chats/chat-view.js";
import { theSpec } from "./spec-text.js";
import { theTranscript } from "./transcript.js";

export const criticPrompt = (
  { chat }: ChatView,
  about: Readonly<Record<"name" | "summary" | "tradeoffs", string>>,
  candidate: Spec,
): string =>
  paragraphs(
    "Another agent has written this spec from a part of an interview, and the person is about to choose between it and others. Tell them what they would regret.",
    "List as `issues`, worst first and with item codes: where it goes against what they said, contradicts itself, leaves out something that they need, has a criterion that cannot be checked, or hides a cost. List none if there is none. `verdict` is one sentence on when to choose it.",
    "# The candidate",
    data("what its author says", `${about.name}: ${about.summary}\n${about.tradeoffs}`),
    theSpec(candidate),
    "# The interview",
    theTranscript(chat),
  );
