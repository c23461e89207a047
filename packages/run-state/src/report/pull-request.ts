import type { RunState } from "../run-state.js";
import { closingNothing, GAP } from "./markdown.js";
import { reportBody } from "./report.js";
import { shareable } from "./shareable.js";
import { titleOfWork } from "./title.js";

/** GitHub refuses a body of more than 65,536 characters. The rest is room for a caller's own marks. */
const MAX_BODY = 65_000;

/**
 * A run as a pull request: a title in plain text, and its report, without what means something only on this machine.
 * `redact` removes the user's keys from a text. A `RunReading` has one.
 */
export function pullRequestOf(state: RunState, redact: (text: string) => string): { title: string; body: string } {
  const shared = shareable(state, redact);
  // A name with a slash is far more often a package than a team, and a title may become a commit's subject.
  const title = closingNothing(titleOfWork(shared)).replace(/(?<![\w`])@(?=[\w-]+(?![\w/-]))/g, `@${GAP}`);
  return { title, body: reportBody(shared, MAX_BODY) };
}
