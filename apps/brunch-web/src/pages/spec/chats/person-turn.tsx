import type { ReactNode } from "react";
import { Badge } from "../../../parts/indicators.js";
import { edgeName, type Turn, type TurnOf } from "../vocabulary.js";

const ACTIONS = { accept: "Accepted", next: "Move on", "speed-up": "Speed this up" };

/** A person's turn. `asked` is the one before it. */
export function PersonTurn({
  turn,
  asked,
}: {
  readonly turn: TurnOf<"response">;
  readonly asked?: Turn | undefined;
}): ReactNode {
  const { text, option = 0, action, comments = {}, mentions } = turn;
  const chosen =
    asked?.kind === "question"
      ? asked.options[option - 1]?.label
      : asked?.kind === "candidates" && asked.candidates[option - 1]?.name;
  const choice = [action && ACTIONS[action], chosen].filter(Boolean).join(": ");
  return (
    <>
      <div className="spec-said" role="group" aria-label="You said">
        {choice && <strong className="words">{choice}</strong>}
        {Object.entries(comments).map(([code, comment]) => (
          <p key={code} className="words">
            <span className="spec-code">{code}</span> {comment}
          </p>
        ))}
        {text && <p className="words">{text}</p>}
      </div>
      <Mentions mentions={mentions} />
    </>
  );
}

/** What the assistant was shown of the items that were named. */
export const Mentions = ({ mentions }: { readonly mentions: TurnOf<"reply">["mentions"] }): ReactNode =>
  mentions?.map(({ code, version, snapshot }) => (
    <details key={code} className="spec-context small">
      <summary className="muted">
        Context: {code}, {snapshot ? `version ${version}` : "removed"}
      </summary>
      {snapshot ? (
        <div className="stack">
          {[snapshot.item, ...snapshot.neighbours].map((item) => (
            <p key={item.code} className="words">
              <span className="spec-code">{item.code}</span> {item.content}
            </p>
          ))}
          <p className="muted">{snapshot.edges.map(edgeName).join("; ")}</p>
        </div>
      ) : (
        <p>It is no longer in the spec.</p>
      )}
    </details>
  ));

export const Findings = ({ findings }: Pick<TurnOf<"question">, "findings">): ReactNode =>
  findings.length > 0 && (
    <ul className="plain-list spec-findings small" aria-label="Findings">
      {findings.map(({ text, file, url, provisional }, index) => (
        <li key={index} className="words">
          {text}{" "}
          {url && /^https?:\/\//.test(url) ? (
            <a href={url} target="_blank" rel="noreferrer">
              {url}
            </a>
          ) : (
            <code className="muted">{file ?? url}</code>
          )}{" "}
          {provisional && <Badge tone="warn">provisional</Badge>}
        </li>
      ))}
    </ul>
  );
