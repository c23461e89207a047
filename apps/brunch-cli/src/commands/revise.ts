import { type AgentOptions, type ProposedEdits, revisePlan } from "@brunchkit/capabilities";
import { describeEdit } from "@brunchkit/plan-contract";
import { EXIT, type Outcome } from "../outcome.js";
import { renderFindings } from "../render/findings.js";
import { mark } from "../render/news.js";
import { type Colors, nearby, plural, safe, safeLine } from "../render/text.js";
import { canAsk, confirm } from "../terminal/confirm.js";
import type { Session } from "../terminal/session.js";

export interface ReviseFlags extends Pick<AgentOptions, "agent" | "confine" | "budget"> {
  readonly revise: string;
  readonly yes?: boolean;
}

export async function revise(
  session: Session,
  plan: string | undefined,
  { revise: wish, yes, agent, confine, budget }: ReviseFlags,
): Promise<Outcome> {
  session.catchSignals();
  const { signal, say: onNews } = session;
  const approve = (proposed: ProposedEdits): boolean | Promise<boolean> => {
    process.stderr.write(`\n${renderEdits(proposed, session.errColors)}\n`);
    return yes ?? (canAsk() && confirm("Make these edits?", signal));
  };
  const result = await revisePlan({ plan, wish, agent, confine, budget, signal, onNews, approve });
  const file = safeLine(nearby(result.file));
  const why =
    result.edits.length === 0
      ? "the agent proposed no edit"
      : canAsk()
        ? "the edits were not approved"
        : "there is no terminal to ask on. Pass --yes";
  const text = result.applied
    ? `${mark("done", session.outColors)} Made ${plural(result.edits.length, "edit")} in ${file}.`
    : `${file} is unchanged: ${why}.`;
  return { exit: result.applied ? EXIT.done : EXIT.notDone, json: { ok: result.applied, ...result }, text };
}

function renderEdits({ edits, diff, warnings }: ProposedEdits, colors: Colors): string {
  const painted = safe(diff)
    .split("\n")
    .map((line) => (line.startsWith("+") ? colors.green(line) : line.startsWith("-") ? colors.red(line) : line));
  return [
    ...edits.map((edit) => `  ${safeLine(describeEdit(edit))}`),
    "",
    ...painted,
    ...(warnings.length > 0 ? [renderFindings(warnings, colors), ""] : []),
  ].join("\n");
}
