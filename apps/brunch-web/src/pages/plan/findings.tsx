import { type ReactNode, useState } from "react";
import type { OutputOf } from "../../api/call.js";
import { Badge } from "../../parts/indicators.js";
import { counted } from "../../parts/wording.js";

const FIRST = 8;

export function Findings({ findings }: { readonly findings: Checked["findings"] }): ReactNode {
  const [all, setAll] = useState(false);
  const errorsFirst = findings.toSorted((a, b) => Number(b.severity === "error") - Number(a.severity === "error"));
  return (
    <section className="card stack" aria-labelledby="plan-findings">
      <h2 id="plan-findings">Findings</h2>
      {findings.length === 0 && <p className="muted">Brunch finds nothing wrong with this plan.</p>}
      {findings.length > 0 && (
        <ul className="plain-list plan-rows">
          {errorsFirst.slice(0, all ? undefined : FIRST).map(({ severity, message, hint, file, line, column }, at) => (
            <li key={at}>
              <p className="row">
                <Badge tone={severity === "error" ? "bad" : "warn"}>{severity}</Badge>
                <code className="muted" title={file}>
                  {[file?.split("/").at(-1), line, column].filter(Boolean).join(":")}
                </code>
              </p>
              <p className="words">
                {message} <span className="muted">{hint}</span>
              </p>
            </li>
          ))}
        </ul>
      )}
      {findings.length > FIRST && (
        <button type="button" onClick={() => setAll(!all)}>
          {all ? "Show fewer" : `Show all ${counted(findings.length, "finding")}`}
        </button>
      )}
    </section>
  );
}

export type Checked = OutputOf<"plan.check">;
export type Valid = Extract<Checked, { ok: true }>;
