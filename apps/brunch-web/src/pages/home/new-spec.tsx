import type { ReactNode } from "react";
import { useLocation } from "wouter";
import { useAction } from "../../api/queries.js";
import { useSlowCall } from "../../api/use-slow-call.js";
import { Problem, Waiting } from "../../parts/states.js";
import { submits } from "../../parts/submits.js";
import { useDraft } from "../../parts/use-draft.js";

export function NewSpec(): ReactNode {
  const [, go] = useLocation();
  const [brief, setBrief] = useDraft("brief");
  const [path, setPath] = useDraft("import");
  const thenOpen =
    (clear: (text: string) => void) =>
    ({ specId }: { readonly specId: string }): void => {
      clear("");
      go(`/specs/${specId}`);
    };
  const create = useAction("spec.create");
  const importSpec = useSlowCall("spec.import", { onDone: thenOpen(setPath) });
  return (
    <section className="card stack" aria-label="A new spec">
      <form className="stack" onSubmit={submits(() => create.mutate({ brief }, { onSuccess: thenOpen(setBrief) }))}>
        <h2>
          <label htmlFor="brief">What do you want to build, and who is it for?</label>
        </h2>
        <textarea
          id="brief"
          rows={3}
          required
          value={brief}
          placeholder="A few sentences are enough. Brunch will ask about the rest."
          onChange={({ target }) => setBrief(target.value)}
        />
        <div className="row">
          <button type="submit" className="primary" disabled={create.isPending}>
            Start the interview
          </button>
          <span className="muted small">Each turn calls your agent.</span>
        </div>
        <Problem error={create.error} />
      </form>
      <details open={path !== "" || undefined}>
        <summary className="muted">Or import a spec that you have</summary>
        <form className="stack home-import" onSubmit={submits(() => importSpec.start({ path: path.trim() }))}>
          <label htmlFor="path" className="muted small">
            The path of a Spec Kit, Kiro or OpenSpec folder, a Task Master file, a PRD, or prose (which your agent
            reads)
          </label>
          <div className="home-field">
            <input
              id="path"
              required
              value={path}
              placeholder="specs/003-invites"
              onChange={({ target }) => setPath(target.value)}
            />
            <button type="submit" disabled={importSpec.isPending}>
              Import
            </button>
          </div>
          {importSpec.isPending && <Waiting>Reading it…</Waiting>}
          <Problem error={importSpec.error} />
        </form>
      </details>
    </section>
  );
}
