import type { AgentSetupError } from "@brunchkit/agent-host";
import { consult as ask, type Consultant, type Consultation, type ConsultError } from "@brunchkit/agent-host/consult";
import type { Finding } from "@brunchkit/plan-contract";
import type { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import { PlannerError } from "./planner-error.js";

export { type Consultant, MAX_QUESTION_BYTES } from "@brunchkit/agent-host/consult";

/** Asks an agent a question about the plan. */
export const consult = <A>(
  consultant: Consultant,
  question: Omit<Consultation<A>, "unit">,
): Effect.Effect<A, PlannerError | AgentSetupError, FileSystem> =>
  Effect.catchTag(ask(consultant, { ...question, unit: "plan" }), "ConsultError", asPlannerError);

const asPlannerError = ({ kind, code, message, hint, question }: ConsultError): PlannerError =>
  new PlannerError({ kind, findings: [{ code, severity: "error", message, hint }], question });

export const describeFinding = ({ message, hint }: Finding): string => (hint ? `${message} ${hint}` : message);
