import { redactSecrets } from "@brunchkit/agent-host/prompt";
import type { Environment } from "@brunchkit/sandbox";
import type { RunEvent } from "./run-event.js";
import type { Evidence } from "./step-result.js";

type Hide = (text: string) => string;

/**
 * An event with keys removed from the output that it quotes to people, in progress lines and in a report that is meant for a
 * pull request. What only a writer reads is left as it is.
 */
export function withoutSecrets(event: RunEvent, env: Environment): RunEvent {
  if (event.type !== "step-ended") return event;
  const hide: Hide = (text) => redactSecrets(text, env);
  const { failure, halt, evidence } = event.result;
  const result = {
    ...event.result,
    ...(failure && { failure: { ...failure, summary: hide(failure.summary) } }),
    ...(halt && { halt: { ...halt, summary: hide(halt.summary), question: halt.question && hide(halt.question) } }),
    ...(evidence && { evidence: hiddenIn(evidence, hide) }),
  };
  return { ...event, result };
}

function hiddenIn(evidence: Evidence, hide: Hide): Evidence {
  const { red, probes, review } = evidence;
  return {
    ...evidence,
    ...(red && { red: { ...red, failures: red.failures.map(hide) } }),
    ...(probes && { probes: probes.map((probe) => ({ ...probe, message: hide(probe.message) })) }),
    ...(review && { review: review.map((finding) => ({ ...finding, title: hide(finding.title) })) }),
  };
}
