import type { ReactNode } from "react";
import { useAction } from "../../../api/queries.js";
import { Badge } from "../../../parts/indicators.js";
import { Problem, Waiting } from "../../../parts/states.js";
import { useDrafts } from "../../../parts/use-draft.js";
import { counted } from "../../../parts/wording.js";
import { DOUBTS, type Need, type Spec, type Status } from "../vocabulary.js";
import { ItemLink } from "../words/item-link.js";
import { LongList } from "../words/long-list.js";
import { WordDiff } from "../words/word-diff.js";

const returnFocus = (): void => document.getElementById("reconciliation")?.focus({ preventScroll: true });

/** What edits have put in doubt, upstream first. */
export function Reconciliation({ spec, status }: { readonly spec: Spec; readonly status: Status }): ReactNode {
  const { specId, needs, items } = spec;
  const classify = useAction("need.classify");
  const resolve = useAction("need.resolve");
  const [drafts, setDrafts] = useDrafts(`needs ${specId}`);
  const isBusy = status.reconciler.busy || classify.isPending;
  const orphans = Object.entries(drafts).filter(([code]) => !needs.some((need) => need.code === code));
  if (needs.length === 0 && orphans.length === 0 && resolve.isIdle && classify.isIdle) return null;
  function settle({ needId, code }: Need, action: "confirm" | "apply" | "edit" | "remove"): void {
    returnFocus();
    if (action !== "edit") return resolve.mutate({ specId, needId, action });
    resolve.mutate(
      { specId, needId, action, content: drafts[code] },
      { onSuccess: () => setDrafts({ [code]: undefined }) },
    );
  }
  const problem = classify.error ?? (status.reconciler.problem ? new Error(status.reconciler.problem) : undefined);
  return (
    <section className="spec-chat" aria-labelledby="reconciliation">
      <h2 id="reconciliation" className="spec-part" tabIndex={-1}>
        Reconciliation
      </h2>
      <div className="row apart">
        <p role="status">
          {needs.length === 0 ? "Nothing is in doubt." : `Edits have left ${counted(needs.length, "doubt")} to settle.`}
        </p>
        {needs.some(({ verdict }) => !verdict) && (
          <span className="row">
            <span className="muted small">Calls your agent.</span>
            <button
              type="button"
              disabled={isBusy}
              onClick={() => {
                returnFocus();
                classify.mutate({ specId });
              }}
            >
              Reconcile now
            </button>
          </span>
        )}
      </div>
      {isBusy ? <Waiting>Checking what still holds…</Waiting> : needs.length > 0 && <Problem error={problem} />}
      <Problem error={resolve.error} />
      <LongList all={needs} step={10}>
        {(need) => (
          <li key={need.needId}>
            <NeedCard
              need={need}
              content={items.find(({ code }) => code === need.code)?.content ?? ""}
              draft={drafts[need.code]}
              onDraft={(text) => setDrafts({ [need.code]: text })}
              isPending={resolve.isPending}
              settle={(action) => settle(need, action)}
            />
          </li>
        )}
      </LongList>
      {!resolve.isPending &&
        orphans.map(([code, text]) => (
          <div key={code} className="notice" data-tone="warn">
            <strong>{code} was settled before these words were saved</strong>
            <p className="words">{text}</p>
            <button type="button" onClick={() => setDrafts({ [code]: undefined })}>
              Discard them
            </button>
          </div>
        ))}
    </section>
  );
}

interface NeedCardProps {
  readonly need: Need;
  readonly content: string;
  readonly draft: string | undefined;
  readonly onDraft: (text: string | undefined) => void;
  readonly isPending: boolean;
  readonly settle: (action: "confirm" | "apply" | "edit" | "remove") => void;
}

function NeedCard({ need, content, draft, onDraft, isPending, settle }: NeedCardProps): ReactNode {
  const { code, causedBy, before, after, doubt, verdict } = need;
  const suggested = verdict?.kind === "edit" ? verdict.content : undefined;
  return (
    <div className="card stack" role="group" aria-label={`${code}, after ${causedBy}`}>
      <p className="spec-findings small">
        <ItemLink code={causedBy} /> {after === undefined ? "was removed" : "changed"}:{" "}
        <WordDiff before={before} after={after ?? ""} />
      </p>
      <div className="spec-line">
        <ItemLink code={code} />
        <div>
          <WordDiff before={content} after={suggested ?? content} /> <Badge tone="warn">{DOUBTS[doubt]}</Badge>
        </div>
      </div>
      {verdict && (
        <p className="words">{verdict.kind === "edit" ? verdict.reason : <strong>{verdict.question}</strong>}</p>
      )}
      {draft !== undefined && (
        <textarea
          aria-label={`New words for ${code}`}
          rows={3}
          autoFocus={draft === (suggested ?? content)}
          readOnly={isPending}
          value={draft}
          onChange={({ target }) => onDraft(target.value)}
        />
      )}
      <fieldset className="row" disabled={isPending}>
        {draft === undefined ? (
          <>
            {suggested !== undefined && (
              <button type="button" className="primary" onClick={() => settle("apply")}>
                Apply the edit
              </button>
            )}
            <button type="button" onClick={() => settle("confirm")}>
              Keep
            </button>
            <button type="button" onClick={() => onDraft(suggested ?? content)}>
              Edit
            </button>
            <button type="button" className="quiet" onClick={() => settle("remove")}>
              Remove
            </button>
          </>
        ) : (
          <>
            <button type="button" className="primary" onClick={() => settle("edit")}>
              Save
            </button>
            <button
              type="button"
              className="quiet"
              onClick={() => {
                returnFocus();
                onDraft(undefined);
              }}
            >
              Cancel
            </button>
          </>
        )}
        <span className="muted small spec-aside">After a change, your agent checks related items.</span>
      </fieldset>
    </div>
  );
}
