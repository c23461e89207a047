import type { ReactNode } from "react";
import { Link } from "wouter";
import { useRead } from "../../api/queries.js";
import { Problem } from "../../parts/states.js";
import { counted } from "../../parts/wording.js";

const MAX_SHOWN = 8;

/** The halted units that wait for a person. With none, there is nothing to show. */
export function Questions(): ReactNode {
  const { data, error } = useRead("chat.list", {});
  const waiting = (data?.chats ?? []).flatMap((chat) =>
    chat.kind === "halt" && chat.waitingFor === "person" ? chat : [],
  );
  if (waiting.length === 0) return !data && <Problem error={error} />;
  return (
    <section className="card stack home-questions" aria-labelledby="questions">
      <h2 id="questions">{counted(waiting.length, "question waits", "questions wait")} for you</h2>
      <ul className="plain-list home-list">
        {waiting.slice(0, MAX_SHOWN).map(({ chatId, runId, unit, turns }) => (
          <li key={chatId}>
            <Link href={`/runs/${runId}`}>
              <span className="words">{turns[0]?.text}</span>
              <span className="muted small">
                {unit}, in the run {runId}
              </span>
            </Link>
          </li>
        ))}
      </ul>
      {waiting.length > MAX_SHOWN && <p className="muted small">The rest are on the pages of their runs.</p>}
    </section>
  );
}
