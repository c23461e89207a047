import { type AgentOptions, extractSpec, isSpecId, readSpec } from "@brunchkit/capabilities";
import { EXIT, type Outcome } from "../outcome.js";
import { renderFindings } from "../render/findings.js";
import { renderSpec } from "../render/spec.js";
import type { Session } from "../terminal/session.js";
import { usageError } from "../usage-error.js";

export interface SpecShowFlags extends Pick<AgentOptions, "agent" | "confine"> {
  readonly extract?: boolean;
  readonly code?: string | undefined;
}

export async function specShow(
  session: Session,
  place: string,
  { extract, code, ...flags }: SpecShowFlags,
): Promise<Outcome> {
  if (isSpecId(place)) {
    if (extract) throw usageError("bad-usage", `${place} is stored, so it has been read already.`, "Drop --extract.");
    return (await import("./stored-specs/show.js")).show(session, place, code);
  }
  if (code !== undefined)
    throw usageError(
      "bad-usage",
      `Only a stored spec's items can be shown one by one, and ${place} is taken for a path.`,
      "`brunch spec list` shows the stored specs, and `brunch spec import` stores one.",
    );
  if (extract) session.catchSignals();
  const { spec, findings } = extract
    ? await extractSpec(place, { ...flags, signal: session.signal, onNews: session.say })
    : readSpec(place);
  return {
    exit: EXIT.done,
    json: { ...spec, findings },
    text: renderSpec(spec, session.outColors),
    diagnostics: renderFindings(findings, session.errColors),
  };
}
