import type { ReactNode } from "react";
import { Badge } from "../../../parts/indicators.js";
import { counted } from "../../../parts/wording.js";
import type { Proposal, TurnOf } from "../vocabulary.js";
import { Changes } from "../words/changes.js";
import { ProposalState } from "./proposal-card.js";

/** Given only to the turn that is open. */
export interface Choice {
  readonly option: number | undefined;
  readonly choose: (option: number | undefined) => void;
}

export function Options({
  turn,
  choice,
}: {
  readonly turn: TurnOf<"question">;
  readonly choice: Choice | undefined;
}): ReactNode {
  const { options, recommended } = turn;
  if (options.length === 0) return null;
  const cards = (
    <div className="spec-options" role="group" aria-label="Options">
      {options.map(({ label, detail }, index) => (
        <button
          key={index}
          type="button"
          className="spec-option"
          disabled={!choice}
          aria-pressed={choice?.option === index + 1}
          onClick={() => choice?.choose(choice.option === index + 1 ? undefined : index + 1)}
        >
          <span className="row">
            <strong className="words">{label}</strong>{" "}
            {recommended === index + 1 && <Badge tone="good">recommended</Badge>}
          </span>{" "}
          {detail && <span className="words muted">{detail}</span>}
        </button>
      ))}
    </div>
  );
  return choice ? (
    cards
  ) : (
    <details>
      <summary className="muted small">{counted(options.length, "option")}</summary>
      {cards}
    </details>
  );
}

interface CandidatesProps {
  readonly turn: TurnOf<"candidates">;
  readonly proposals: readonly Proposal[];
  readonly choice: Choice | undefined;
}

export const Candidates = ({ turn, proposals, choice }: CandidatesProps): ReactNode => (
  <>
    <h3 className="spec-question">{counted(turn.candidates.length, "complete spec")} to choose from</h3>
    {turn.candidates.map(({ name, summary, tradeoffs, critique, diff, proposalId }, index) => (
      <section
        key={proposalId}
        className="card stack spec-candidate"
        aria-label={name}
        data-chosen={choice?.option === index + 1 || undefined}
      >
        <div className="row apart">
          <h4 className="words">{name}</h4>
          {choice ? (
            <label className="row">
              <input
                type="radio"
                name="candidate"
                checked={choice.option === index + 1}
                onChange={() => choice.choose(index + 1)}
              />
              Choose <span className="unseen">{name}</span>
            </label>
          ) : (
            <ProposalState proposal={proposals.find((each) => each.proposalId === proposalId)} />
          )}
        </div>
        <p className="words">{summary}</p>
        <dl className="facts spec-facts">
          <dt>Trade-offs</dt>
          <dd className="words">{tradeoffs}</dd>
          <dt>Critique</dt>
          <dd className="words">
            {critique.verdict}
            <ul>
              {critique.issues.map((issue, at) => (
                <li key={at}>{issue}</li>
              ))}
            </ul>
          </dd>
        </dl>
        <details>
          <summary className="muted">Read it in full ({counted(diff.items.length, "item")})</summary>
          <Changes diff={diff} />
        </details>
      </section>
    ))}
  </>
);
