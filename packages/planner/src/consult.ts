import type { AgentSetupError } from "@brunchkit/agent-host";
import { consult as ask, type Consultant, type Consultation } from "@brunchkit/agent-host/consult";
import type { Finding } from "@brunchkit/plan-contract";
import type { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import { failure, type PlannerError } from "./planner-error.js";

export { type Consultant, MAX_QUESTION_BYTES } from "@brunchkit/agent-host/consult";

/** Asks an agent a question about the plan. */
export const consult = <A>(
  consultant: Consultant,
  question: Omit<Consultation<A>, "unit">,
): Effect.Effect<A, PlannerError | AgentSetupError, FileSystem> =>
  Effect.catchTag(ask(consultant, { ...question, unit: "plan" }), "ConsultError", ({ kind, code, message, hint }) =>
    failure(kind, code, message, hint),
  );

export const describeFinding = ({ message, hint }: Finding): string => (hint ? `${message} ${hint}` : message);
