import type { ReactNode } from "react";
import { Empty } from "../../../parts/states.js";
import { counted } from "../../../parts/wording.js";
import type { DetailProps } from "./attempts.js";
import { Fold } from "./fold.js";

const OPEN_FILES = 4;

export function Diff({ detail: { diff, diffProblem } }: DetailProps): ReactNode {
  if (diffProblem !== undefined)
    return (
      <p className="notice words" data-tone="bad">
        Its diff cannot be read. {diffProblem}
      </p>
    );
  if (!diff?.files.length) return <Empty title="It has changed nothing" />;
  return (
    <>
      {diff.files.map(({ path, kind, added, removed, lines, leftOut }, number) => (
        <Fold
          key={path}
          open={number < OPEN_FILES}
          summary={
            <>
              <code>{path}</code>{" "}
              <span className="muted">
                {kind} · +{added} −{removed}
              </span>
            </>
          }
        >
          <pre className="unit-diff">
            {lines.map((line, index) => (
              <span key={index} data-kind={line.kind}>
                {line.text}
              </span>
            ))}
          </pre>
          {leftOut > 0 && <p className="muted small">Cut: {counted(leftOut, "more line")} not shown.</p>}
        </Fold>
      ))}
      {diff.leftOut > 0 && <p className="muted small">Cut: {counted(diff.leftOut, "more file")} not shown.</p>}
    </>
  );
}
