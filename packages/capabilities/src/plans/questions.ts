import { readFileSync } from "node:fs";
import path from "node:path";
import { orNothing } from "@brunchkit/documents/internal/or-nothing";
import type { Spec } from "@brunchkit/intent-graph";
import { architectPlan, type Planned } from "@brunchkit/planner";
import type { Answer, Setting } from "@brunchkit/planner/internal";
import * as Effect from "effect/Effect";
import { badInput, CapabilityError } from "../capability-error.js";
import type { LoggedAgent } from "../logged-agent.js";
import { digestOfValues, saveFile } from "./plan-bytes.js";
import type { PlanSource } from "./plan-source.js";

/** How the planner's questions are answered. */
export interface Answering {
  /** The answer to the question at which the last planning of this spec stopped. */
  readonly answer?: string | undefined;
  /** Asks a person who is at hand. With no answer, or without this, planning stops with the question. */
  readonly ask?: ((question: string) => Promise<string | undefined>) | undefined;
}

/** Where a planning stopped: at a question, and after these answers. */
interface Stop {
  readonly question: string;
  readonly answers: readonly Answer[];
}

const MAX_QUESTIONS = 5;
const MAX_ANSWER = 20_000;

/** Refuses an answer that cannot be used. */
export function checkAnswer(text: string): string {
  if (text.trim() === "") throw badInput("bad-option", "The answer is empty.", "Say what the planner is to go by.");
  if (text.length <= MAX_ANSWER) return text.trim();
  throw badInput("too-large", "The answer is over 20,000 characters long.", "Put it in the spec.");
}

/** Has the architect plan a spec, and puts its questions to the user. `spec` is the source's, with any prose read. */
export async function planAsking(
  agent: LoggedAgent,
  { source, spec, setting }: { readonly source: PlanSource; readonly spec: Spec; readonly setting: Setting },
  { answer, ask }: Answering,
): Promise<Planned> {
  // Once the spec has been changed, its old question may no longer be what an answer is to.
  const key = digestOfValues(source.name, source.spec).slice(0, 16);
  const file = path.join(agent.folder, `../../questions/${key}.json`);
  const answers: Answer[] = [];
  if (answer !== undefined) {
    const stop = orNothing(() => JSON.parse(readFileSync(file, "utf8")) as Stop);
    answers.push(...(stop?.answers ?? []), { question: stop?.question, text: checkAnswer(answer) });
  }
  for (let asked = 1; ; asked += 1) {
    const outcome = await agent.ask((consultant) =>
      Effect.catchTag(architectPlan(spec, setting, consultant, answers), "PlannerError", (error) =>
        error.question === undefined ? Effect.fail(error) : Effect.succeed(error.question),
      ),
    );
    if (typeof outcome !== "string") return outcome;
    // It is kept before anyone is asked, so that Ctrl-C at the question loses nothing.
    saveFile(file, JSON.stringify({ question: outcome, answers } satisfies Stop), { replace: true });
    const text = asked <= MAX_QUESTIONS ? await ask?.(outcome) : undefined;
    if (!text?.trim()) throw unanswered(outcome);
    answers.push({ question: outcome, text: checkAnswer(text) });
  }
}

const unanswered = (question: string): CapabilityError =>
  new CapabilityError("agent", [
    {
      code: "asked",
      severity: "error",
      message: `The planner has a question: ${question}`,
      hint: 'Run the same command again with --answer "…" (in a call, `answer`), or correct the spec.',
    },
  ]);
