import type { AgentSetupError } from "@brunchkit/agent-host";
import type { Spec } from "@brunchkit/intent-graph";
import type { Finding } from "@brunchkit/plan-contract";
import type { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import * as Either from "effect/Either";
import { consult, type Consultant, describeFinding } from "./consult.js";
import { addExampleCommands } from "./examples/example-commands.js";
import { adviceOn, gapsOf, notesOn, objectionsTo } from "./outline/gaps.js";
import { readOutline } from "./outline/outline.js";
import { OUTLINE_SCHEMA } from "./outline/outline-schema.js";
import { planFromOutline } from "./outline/plan-from-outline.js";
import type { PlannerError } from "./planner-error.js";
import { requirementsToBuild } from "./project-plan.js";
import { architectPrompt } from "./prompts/architect.js";
import { type Planned, type Setting, withStack } from "./setting.js";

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
          const planned = yield* Either.mapLeft(planFromOutline(outline, spec, setting), reasonsFor);
          const found = gapsOf(planned.plan, spec);
          const objections = objectionsTo(planned.plan, found);
          return objections.length > 0 ? yield* Either.left(objections) : { ...planned, gaps: found };
        }),
      advise: (answer) => adviceOn(answer.gaps),
      hint: "Try another agent, or --no-model for one slice to each requirement.",
    });
    const unseen = unsent.map(
      (part) => `The architect was not shown the spec's ${part}, as the prompt had no room for that.`,
    );
    return yield* addExampleCommands(
      { plan, notes: [...unseen, ...notes, ...notesOn(gaps)] },
      { spec, setting: withStack(setting, plan.profile) },
      consultant,
    );
  });
}

/** A check's hints are for someone who edits a plan's file. An architect can set neither targets nor the spec. */
const HINTS: Readonly<Record<string, string>> = {
  "no-slices": "Add slices, each with an id, an epic_id, a definition, writes and derived_from.",
  "uncovered-requirement": "Name it in the derived_from of the slice that builds it.",
  "dangling-spec-reference": "Use only the codes of the spec's requirements and criteria, as they are given above.",
};

/** A plan's errors, in terms of what its architect can change. */
function reasonsFor(findings: readonly Finding[]): string[] {
  const own = findings.filter(({ path }) => !path?.includes("verification"));
  if (own.length === 0)
    return ["Brunch could not name a test file for every slice. Use short, distinct ids, and plain paths in writes."];
  return own.map((finding) => describeFinding({ ...finding, hint: HINTS[finding.code] ?? finding.hint }));
}
