import type { ProbeResult, ProbeSpec } from "./probe-spec.js";
import type { Answer } from "./request.js";

/** Whether the feature's answer is the one expected. */
export function classify(spec: ProbeSpec, answer: Answer): Omit<ProbeResult, "output"> {
  const asked = `${spec.method ?? "GET"} ${spec.featurePath}`;
  if (answer.status === undefined) {
    return { verdict: "not-reachable", stage: "request", message: `${asked} ${answer.problem}.` };
  }
  const { status, includes = "" } = spec.expect ?? {};
  const faults = [
    status === undefined && answer.status >= 400 && ", where a status below 400 was expected",
    status !== undefined && answer.status !== status && `, where ${status} was expected`,
    !answer.body.includes(includes) && `, without ${JSON.stringify(includes)} in its body`,
  ];
  const fault = faults.find(Boolean) || "";
  return {
    verdict: fault ? "not-reachable" : "reachable",
    stage: "request",
    message: `${asked} answered ${answer.status}${fault}.`,
    response: { status: answer.status, body: answer.body.slice(0, 2000) },
  };
}
