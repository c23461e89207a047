import { grouped } from "@brunchkit/documents/internal/grouped";
import { type ReactNode, useMemo } from "react";
import type { Drafts } from "../../../parts/use-draft.js";
import { counted } from "../../../parts/wording.js";
import type { Item, Proposal, TurnOf } from "../vocabulary.js";
import { EdgeChanges, ItemChange } from "../words/changes.js";
import { LongList } from "../words/long-list.js";
import { ProposalState } from "./proposal-card.js";

/** Given only to the turn that is open. */
export interface Commenting {
  readonly comments: Drafts;
  readonly comment: (code: string, text: string | undefined) => void;
}

interface ReviewSetProps {
  readonly turn: TurnOf<"review">;
  readonly proposal: Proposal | undefined;
  readonly commenting: Commenting | undefined;
}

export function ReviewSet({ turn, proposal, commenting }: ReviewSetProps): ReactNode {
  const rows = useMemo(() => outline(turn), [turn]);
  const changes = new Map(proposal?.diff.items.map((change) => [change.code, change]));
  const set = (
    <div className="card stack" role="group" aria-label="The set under review">
      <LongList all={rows} step={200}>
        {({ item, depth }) => (
          <li key={item.code} className="spec-reviewed" data-depth={Math.min(depth, 2)}>
            <ItemChange {...(changes.get(item.code) ?? { code: item.code, before: item, after: item })} />
            {commenting && <Comment code={item.code} {...commenting} />}
          </li>
        )}
      </LongList>
      <EdgeChanges linked={proposal?.diff.linked ?? []} unlinked={turn.unlinked} />
      {turn.related.length > 0 && (
        <details className="small">
          <summary className="muted">{counted(turn.related.length, "related item")}, unchanged</summary>
          <LongList all={turn.related}>
            {(item) => (
              <li key={item.code}>
                <ItemChange code={item.code} before={item} after={item} />
              </li>
            )}
          </LongList>
        </details>
      )}
    </div>
  );
  return commenting ? (
    set
  ) : (
    <details>
      <summary className="muted small">
        {counted(turn.items.length, "item")} <ProposalState proposal={proposal} />
      </summary>
      {set}
    </details>
  );
}

function Comment({ code, comments, comment }: Commenting & { readonly code: string }): ReactNode {
  const text = comments[code];
  return text === undefined ? (
    <button type="button" className="quiet small" aria-label={`Comment on ${code}`} onClick={() => comment(code, "")}>
      Comment
    </button>
  ) : (
    <textarea
      aria-label={`Comment on ${code}`}
      rows={2}
      autoFocus={text === ""}
      placeholder="What should change?"
      value={text}
      onChange={({ target }) => comment(code, target.value)}
    />
  );
}

/** Each item once, under the first that it verifies. What is removed comes last. */
function outline({ items, edges, removed }: TurnOf<"review">): { item: Item; depth: number }[] {
  const byCode = new Map(items.map((item) => [item.code, item]));
  const checks = edges.filter(
    ({ from, relation, to }) => relation === "verifies" && byCode.has(from) && byCode.has(to),
  );
  const under = grouped(checks.map(({ from, to }) => [to, byCode.get(from) as Item]));
  const nested = new Set(checks.map(({ from }) => from));
  const rows = new Map<string, { item: Item; depth: number }>();
  function addRow(item: Item, depth: number): void {
    if (rows.has(item.code)) return;
    rows.set(item.code, { item, depth });
    for (const child of under.get(item.code) ?? []) addRow(child, depth + 1);
  }
  for (const item of [...items.filter(({ code }) => !nested.has(code)), ...items, ...removed]) addRow(item, 0);
  return [...rows.values()];
}
