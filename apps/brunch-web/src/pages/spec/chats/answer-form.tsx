import { type ReactNode, useRef } from "react";
import type { InputOf } from "../../../api/call.js";
import { useAction } from "../../../api/queries.js";
import { Problem } from "../../../parts/states.js";
import { type Drafts, useDraft } from "../../../parts/use-draft.js";
import type { Chat } from "../vocabulary.js";
import { MessageBox } from "./message-box.js";

interface AnswerFormProps {
  readonly chat: Chat;
  readonly option: number | undefined;
  readonly comments: Drafts;
  readonly dropComments: (codes: readonly string[]) => void;
}

const PLACEHOLDERS: Readonly<Record<string, string>> = {
  summary: "Is anything wrong, or missing?",
  review: "A note on the whole set",
  candidates: "What should be different?",
};

/** It stays through the assistant's turn, and so do the words and the focus in it. */
export function AnswerForm({ chat, option, comments, dropComments }: AnswerFormProps): ReactNode {
  const { chatId, turns, waitingFor } = chat;
  const [text, setText] = useDraft(`answer ${chatId}`);
  const submit = useAction("turn.submitResponse");
  const box = useRef<HTMLTextAreaElement>(null);
  const last = turns.at(-1);
  const kind = last?.kind ?? "response";
  const inSet = new Set(last?.kind === "review" ? [...last.items, ...last.removed].map(({ code }) => code) : []);
  const written = Object.entries(comments).filter(([, comment]) => comment.trim() !== "");
  const attached = written.filter(([code]) => inSet.has(code));
  const stray = written.filter(([code]) => !inSet.has(code));
  const hasWords = text.trim() !== "" || attached.length > 0;
  const isOpen = waitingFor === "person" && !submit.isPending;
  const canSend = isOpen && (hasWords || (kind === "question" && option !== undefined));
  const isOffer = kind in PLACEHOLDERS;

  function send(action?: InputOf<"turn.submitResponse">["action"]): void {
    box.current?.focus({ preventScroll: true });
    submit.mutate(
      {
        chatId,
        turn: turns.length,
        text,
        option,
        action,
        ...(attached.length > 0 && { comments: Object.fromEntries(attached) }),
      },
      {
        onSuccess: () => {
          setText("");
          dropComments([...inSet]);
        },
      },
    );
  }
  const unsent = [
    ...stray.map(([code, comment]) => `On ${code}: ${comment}`),
    ...(waitingFor === "nobody" && text ? [text] : []),
  ];
  const leftOver = unsent.length > 0 && (
    <div className="notice" data-tone="warn">
      <strong>The interview moved on before this was sent</strong>
      <p className="words">{unsent.join("\n")}</p>
      <button
        type="button"
        onClick={() => {
          setText(waitingFor === "nobody" ? "" : [text, ...unsent].filter(Boolean).join("\n"));
          dropComments(stray.map(([code]) => code));
        }}
      >
        {waitingFor === "nobody" ? "Discard it" : "Put it in my answer"}
      </button>
    </div>
  );
  if (waitingFor === "nobody") return leftOver;
  return (
    <>
      {leftOver}
      <Problem error={submit.error} />
      <MessageBox
        ref={box}
        label="Your answer"
        placeholder={PLACEHOLDERS[kind] ?? "Answer in your own words. #R1 brings in an item."}
        text={text}
        onText={setText}
        isSending={submit.isPending}
        onSend={canSend ? () => send() : undefined}
      >
        {isOffer && (
          <button
            type="button"
            className={hasWords ? undefined : "primary"}
            disabled={!isOpen || (hasWords && kind !== "summary") || (kind === "candidates" && option === undefined)}
            onClick={() => send("accept")}
          >
            Accept
          </button>
        )}
        <button type="submit" className={isOffer && !hasWords ? undefined : "primary"} disabled={!canSend}>
          {isOffer ? "Ask for changes" : "Send"}
        </button>
        {!isOffer && (
          <button
            type="button"
            className="quiet"
            title="Go to the end of this phase"
            disabled={!isOpen}
            onClick={() => send("next")}
          >
            Move on
          </button>
        )}
        {kind !== "candidates" && (
          <button
            type="button"
            className="quiet"
            title="Choose among complete specs"
            disabled={!isOpen}
            onClick={() => send("speed-up")}
          >
            Speed this up
          </button>
        )}
        <span className="muted small spec-aside">Each turn calls your agent.</span>
      </MessageBox>
    </>
  );
}
