import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import { useWorkspaceEvents } from "../../api/events.js";
import type { SlowCall } from "../../api/use-slow-call.js";
import { Problem, Waiting } from "../../parts/states.js";
import { submits } from "../../parts/submits.js";

interface PlanningProps {
  readonly planning: SlowCall<"plan.create">;
  /** Plans again, over the plan that is in the way. */
  readonly onReplace?: () => void;
}

/** How planning is going, or why it failed. */
export function Planning({ planning, onReplace }: PlanningProps): ReactNode {
  const { isPending, input, error, reset, start, failedInput } = planning;
  if (isPending) return <Progress spec={input?.spec} />;
  if (error?.failure.code === "asked" && failedInput)
    return <Question text={error.message} onAnswer={(answer) => start({ ...failedInput, answer })} />;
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

function Question({
  text,
  onAnswer,
}: {
  readonly text: string;
  readonly onAnswer: (answer: string) => void;
}): ReactNode {
  const [answer, setAnswer] = useState("");
  return (
    <form className="notice stack" data-tone="warn" onSubmit={submits(() => onAnswer(answer))}>
      <p className="words" role="alert">
        {text}
      </p>
      <textarea
        aria-label="Your answer to the planner"
        rows={3}
        required
        autoFocus
        value={answer}
        onChange={({ target }) => setAnswer(target.value)}
      />
      <div className="row">
        <button type="submit">Answer, and plan again</button>
      </div>
    </form>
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
