import { type ReactNode, useEffect, useRef, useState } from "react";
import { useWorkspaceEvents } from "../../../api/events.js";
import { useAction } from "../../../api/queries.js";
import { Problem, Waiting } from "../../../parts/states.js";
import type { Chat } from "../vocabulary.js";

/** Has the assistant take each turn that is due, once, and shows how that goes. Only a person tries again. */
export function AssistantTurn({ chat }: { readonly chat: Chat }): ReactNode {
  const { chatId, turns, waitingFor } = chat;
  const { mutate, error, data, isPending } = useAction("chat.ensureReady");
  const [draft, setDraft] = useState({ after: -1, text: "" });
  const asked = useRef(-1);
  const isDue = waitingFor === "assistant";
  useEffect(() => {
    if (!isDue || asked.current === turns.length) return;
    asked.current = turns.length;
    mutate({ chatId });
  }, [isDue, turns.length, chatId, mutate]);
  useWorkspaceEvents((event) => {
    if (event.type === "draft" && event.chatId === chatId) setDraft({ after: turns.length, text: event.text });
  });
  function retry(): void {
    setDraft({ after: -1, text: "" });
    mutate({ chatId });
  }
  const captureProblem = data && "captureProblem" in data ? data.captureProblem : undefined;
  const text = draft.after === turns.length ? draft.text : "";
  if (error && isDue) return <Problem error={error} retry={retry} />;
  if (isDue)
    return (
      <div>
        {text && <p className="words spec-draft">{text}</p>}
        <Waiting>{text ? "Writing…" : "Thinking…"}</Waiting>
      </div>
    );
  if (!captureProblem || isPending || waitingFor === "nobody") return null;
  return (
    <div className="notice" data-tone="warn" role="status">
      <strong>Your words are kept, but are not in the spec yet</strong>
      <p className="words">{captureProblem}</p>
      <button type="button" onClick={retry}>
        Capture them again
      </button>
    </div>
  );
}
