import type { UseQueryResult } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import type { CallError, OutputOf } from "../../api/call.js";
import { useAction } from "../../api/queries.js";
import { Badge } from "../../parts/indicators.js";
import { Loaded, Problem } from "../../parts/states.js";
import { submits } from "../../parts/submits.js";

type Status = OutputOf<"agent.status">;

export const AgentCard = ({ status }: { readonly status: UseQueryResult<Status, CallError> }): ReactNode => (
  <section className="card stack" aria-labelledby="agent">
    <div className="row apart">
      <h2 id="agent">Agent</h2>
      <span role="status">
        {status.data && (
          <Badge tone={status.data.ready ? "good" : "warn"}>{status.data.ready ? "set up" : "not set up"}</Badge>
        )}
      </span>
    </div>
    <Loaded query={status}>{(data) => <AgentState {...data} />}</Loaded>
  </section>
);

function AgentState({ label, scripted, problem, keys }: Status): ReactNode {
  const [key, setKey] = useState("");
  const set = useAction("key.set");
  return (
    <>
      {label && <p className="words">{scripted ? `${label}. No model is involved.` : label}</p>}
      {problem && problem.code !== "missing-key" && (
        <p className="notice words" data-tone="warn">
          {problem.message} {problem.hint}
        </p>
      )}
      {problem?.code === "missing-key" && (
        <form className="stack" onSubmit={submits(() => set.mutate({ key }, { onSuccess: () => setKey("") }))}>
          <label htmlFor="key">Anthropic API key</label>
          <div className="home-field">
            <input
              id="key"
              type="password"
              required
              autoComplete="off"
              value={key}
              onChange={({ target }) => setKey(target.value)}
            />
            <button type="submit" className="primary" disabled={set.isPending}>
              Save
            </button>
          </div>
          <p className="muted small words">
            It is kept in {keys.file}, for you alone, and the command line uses it too. To use another agent, start{" "}
            <code>brunch ui --agent claude</code>, or codex, gemini or opencode.
          </p>
        </form>
      )}
      {keys.source === "file" && (
        <div className="row apart">
          <p className="muted small words">A key is kept in {keys.file}. It is first tried when it is used.</p>
          <button type="button" disabled={set.isPending} onClick={() => set.mutate({ key: null })}>
            Forget the key
          </button>
        </div>
      )}
      <Problem error={set.error} />
    </>
  );
}
