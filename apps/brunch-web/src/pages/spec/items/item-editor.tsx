import { type ReactNode, useState } from "react";
import type { OutputOf } from "../../../api/call.js";
import { useAction } from "../../../api/queries.js";
import { Problem } from "../../../parts/states.js";
import { useDrafts } from "../../../parts/use-draft.js";
import { WordDiff } from "../words/word-diff.js";

interface ItemEditorProps {
  readonly specId: string;
  readonly code: string;
  /** Absent if the item is no longer there. */
  readonly view: OutputOf<"item.read"> | undefined;
  /** Further buttons, for when nothing is being edited. */
  readonly children: ReactNode;
}

const returnFocus = (): void => document.getElementById("item")?.focus();

/** An edit is made against the revision that it began at. If that is refused, the person sees what changed, and decides. */
export function ItemEditor({ specId, code, view, children }: ItemEditorProps): ReactNode {
  const [{ text, base, was = "" }, setDraft] = useDrafts(`edit ${specId} ${code}`);
  const [removingAt, setRemovingAt] = useState<number>();
  const apply = useAction("changeset.apply");
  function close(): void {
    returnFocus();
    setDraft({ text: undefined, base: undefined, was: undefined });
    setRemovingAt(undefined);
    apply.reset();
  }
  if (!view)
    return (
      text !== undefined && (
        <div className="notice" data-tone="warn">
          <strong>Your words, which were not saved</strong>
          <p className="words">{text}</p>
          <button type="button" onClick={close}>
            Discard them
          </button>
        </div>
      )
    );
  const { item, revision, impact } = view;
  const isStale = apply.error?.failure.code === "stale-revision";
  const buttons = (name: string, act: () => void): ReactNode => (
    <fieldset className="row" disabled={apply.isPending}>
      <button type="button" className="primary" onClick={act}>
        {name}
      </button>
      <button type="button" className="quiet" autoFocus={text === undefined} onClick={close}>
        Cancel
      </button>
      {impact.length > 0 && <span className="muted small">Your agent then checks what is in doubt.</span>}
    </fieldset>
  );
  if (text !== undefined) {
    const save = (): void => {
      if (isStale) setDraft({ base: String(revision), was: item.content });
      const baseRevision = isStale ? revision : Number(base);
      apply.mutate({ specId, baseRevision, changes: [{ op: "edit", code, content: text }] }, { onSuccess: close });
    };
    return (
      <div className="stack">
        <textarea
          aria-label={`Words of ${code}`}
          rows={4}
          autoFocus
          readOnly={apply.isPending}
          value={text}
          onChange={({ target }) => setDraft({ text: target.value })}
        />
        {isStale ? (
          <div className="notice" data-tone="warn" role="alert">
            <strong>The spec changed while you were writing. Nothing is saved yet.</strong>
            <p>
              {was === item.content ? (
                `The words of ${code} are as they were.`
              ) : (
                <WordDiff before={was} after={item.content} />
              )}
            </p>
          </div>
        ) : (
          <Problem error={apply.error} />
        )}
        {buttons(isStale ? "Save my words anyway" : "Save", save)}
      </div>
    );
  }
  if (removingAt !== undefined)
    return (
      <div className="stack">
        <p>Remove {code} and its relations? Its history is kept.</p>
        <Problem error={apply.error} />
        {buttons(`Remove ${code}`, () =>
          apply.mutate(
            { specId, baseRevision: isStale ? revision : removingAt, changes: [{ op: "remove", code }] },
            { onSuccess: close },
          ),
        )}
      </div>
    );
  return (
    <div className="row">
      <button type="button" onClick={() => setDraft({ text: item.content, was: item.content, base: String(revision) })}>
        Edit
      </button>
      {children}
      <button type="button" className="quiet" onClick={() => setRemovingAt(revision)}>
        Remove
      </button>
    </div>
  );
}
