import { type AgentOptions, extractSpec, readSpec } from "@brunchkit/capabilities";
import { EXIT, type Outcome } from "../outcome.js";
import { renderFindings } from "../render/findings.js";
import { renderSpec } from "../render/spec.js";
import type { Session } from "../terminal/session.js";

export interface SpecShowFlags extends Pick<AgentOptions, "agent" | "confine"> {
  readonly extract?: boolean;
}

export async function specShow(
  session: Session,
  place: string,
  { extract, ...flags }: SpecShowFlags,
): Promise<Outcome> {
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
