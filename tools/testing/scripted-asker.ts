import type { JsonObject } from "@brunchkit/agent-host/internal";
import type { Consultation } from "@brunchkit/agent-host/consult";
import type { Agents } from "@brunchkit/interview";
import * as Either from "effect/Either";

type Asked = Consultation<unknown>;

/** An answer, or a function that gives one, takes its time, or throws. */
export type ScriptedAnswer = JsonObject | ((asked: Asked) => unknown);

/** Agents for a spec store, with what they were asked and why any answer was refused. */
export interface ScriptedAsker extends Agents {
  readonly asked: Asked[];
  readonly refusals: string[];
}

/**
 * Gives each role's answers in order, through the real judge. After a refusal the next is tried, and with none left the
 * error is that of `consult`. An observer with no script sees nothing.
 */
export function scriptedAsker(
  script: Readonly<Record<string, readonly ScriptedAnswer[]>> = {},
  more: Partial<Agents> = {},
): ScriptedAsker {
  const left = new Map(Object.entries(script).map(([role, answers]) => [role, [...answers]]));
  const asked: Asked[] = [];
  const refusals: string[] = [];
  async function ask<A>(question: Consultation<A>): Promise<A> {
    asked.push(question as Asked);
    const answers = left.get(question.role) ?? (question.role === "observer" ? [{ items: [], relations: [] }] : []);
    for (let next = answers.shift(); next; next = answers.shift()) {
      const verdict = question.judge(
        (await (typeof next === "function" ? next(question as Asked) : next)) as JsonObject,
      );
      if (Either.isRight(verdict)) return verdict.right;
      refusals.push(...verdict.left);
    }
    const message = `The ${question.role} gave no valid answer. ${refusals.join("\n")}`.trim();
    throw Object.assign(new Error(message), { code: "no-valid-answer" });
  }
  return { ask, asked, refusals, ...more };
}
