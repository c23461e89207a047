import type { AgentSetupError } from "@brunchkit/agent-host";
import type { Spec } from "@brunchkit/intent-graph";
import type { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import * as Either from "effect/Either";
import { consult, type Consultant } from "./consult.js";
import { groundExamples } from "./examples/ground-examples.js";
import { adviceOn, gapsOf, notesOn, objectionsTo } from "./outline/gaps.js";
import { materialise } from "./outline/materialise.js";
import { OUTLINE_SCHEMA } from "./outline/outline-schema.js";
import { readOutline } from "./outline/outline.js";
import { reasonsFor } from "./outline/reasons.js";
import type { PlannerError } from "./planner-error.js";
import { requirementsToBuild } from "./project-plan.js";
import { architectPrompt } from "./prompts/architect.js";
import { type Planned, type Setting, settle } from "./setting.js";

/**
 * Has an agent author a plan for a spec. What is wrong with it goes back to the agent a bounded number of times, and
 * what could be better goes back once.
 */
export function architectPlan(
  spec: Spec,
  setting: Setting,
  consultant: Consultant,
): Effect.Effect<Planned, PlannerError | AgentSetupError, FileSystem> {
  return Effect.gen(function* () {
    yield* requirementsToBuild(spec);
    const { prompt, unsent } = architectPrompt(spec, setting);
    const { plan, notes, gaps } = yield* consult(consultant, {
      role: "planner",
      prompt,
      tool: "submit_plan",
      schema: OUTLINE_SCHEMA,
      judge: (result) =>
        Either.gen(function* () {
          const outline = yield* readOutline(result);
          const planned = yield* Either.mapLeft(materialise(outline, spec, setting), reasonsFor);
          const found = gapsOf(planned.plan, spec);
          const objections = objectionsTo(planned.plan, found);
          return objections.length > 0 ? yield* Either.left(objections) : { ...planned, gaps: found };
        }),
      advise: (answer) => adviceOn(answer.gaps),
      hint: "Try another agent, or --no-model for one slice to each requirement.",
    });
    const unseen = unsent.map((part) => `The architect was not shown the spec's ${part}, for want of room.`);
    return yield* groundExamples(
      { plan, notes: [...unseen, ...notes, ...notesOn(gaps)] },
      { spec, setting: settle(setting, plan.profile) },
      consultant,
    );
  });
}
