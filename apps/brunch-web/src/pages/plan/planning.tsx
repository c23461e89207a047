import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import { useWorkspaceEvents } from "../../api/events.js";
import type { SlowCall } from "../../api/use-slow-call.js";
import { Problem, Waiting } from "../../parts/states.js";

interface PlanningProps {
  readonly planning: SlowCall<"plan.create">;
  /** Plans again, over the plan that is in the way. */
  readonly onReplace?: () => void;
}

/** How planning is going, or why it failed. */
export function Planning({ planning: { isPending, input, error, reset }, onReplace }: PlanningProps): ReactNode {
  if (isPending) return <Progress spec={input?.spec} />;
  if (error?.failure.code !== "plan-exists" || !onReplace) return <Problem error={error} />;
  return (
    <div className="notice" data-tone="warn" role="alert">
      <p className="words">{error.message} Replace it? Any edits to it will be lost.</p>
      <div className="row">
        <button type="button" onClick={onReplace}>
          Replace the plan
        </button>
        <button type="button" autoFocus onClick={reset}>
          Keep it
        </button>
        <Link href="/plan">See that plan</Link>
      </div>
    </div>
  );
}

function Progress({ spec }: { readonly spec: string | undefined }): ReactNode {
  const [news, setNews] = useState("");
  useWorkspaceEvents((event) => event.type === "news" && setNews(event.text));
  return (
    <Waiting>
      Planning {spec}. This can take a few minutes… {news}
    </Waiting>
  );
}
