import type { ReactNode } from "react";
import { Link } from "wouter";
import { useRead } from "../../api/queries.js";

const STANDING: Readonly<Record<string, string>> = {
  running: "is still going",
  halted: "has halted, and can be resumed",
  interrupted: "was interrupted, and can be resumed",
};

/** Cooking never carries a run on, which someone who has come back to the plan may expect. */
export function UnfinishedRun(): ReactNode {
  const [run] = useRead("run.list", { limit: 1 }).data?.runs ?? [];
  const standing = run && STANDING[run.status];
  return (
    standing && (
      <div className="notice small" data-tone="warn">
        <p className="words">
          The run <Link href={`/runs/${run.runId}`}>{run.title ?? run.runId}</Link> {standing}. Cooking starts another
          from the beginning, with a budget of its own.
        </p>
      </div>
    )
  );
}
