import type { Finding } from "@brunchkit/plan-contract";
import * as Data from "effect/Data";

/** No plan came of a spec. With `input` no agent was called; with `agent` it was, and gave nothing valid. */
export class PlannerError extends Data.TaggedError("PlannerError")<{
  readonly kind: "input" | "agent" | "environment";
  readonly findings: readonly Finding[];
  /** What the agent wants to know of the user, if that is why. */
  readonly question?: string | undefined;
}> {}

export const failure = (kind: PlannerError["kind"], code: string, message: string, hint: string): PlannerError =>
  new PlannerError({ kind, findings: [{ code, severity: "error", message, hint }] });
