import type { AgentSetupError } from "@brunchkit/agent-host";
import type { JsonObject } from "@brunchkit/agent-host/internal";
import { applyEdits, type Plan, type PlanEdit, planEditsSchema } from "@brunchkit/plan-contract";
import type { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import * as Either from "effect/Either";
import * as Schema from "effect/Schema";
import { consult, type Consultant, describeFinding } from "../consult.js";
import { slugOf } from "../outline/normalise.js";
import type { PlannerError } from "../planner-error.js";
import { reviserPrompt } from "../prompts/reviser.js";
import { type Setting, withStack } from "../setting.js";
import { targetNamer, targetsIn } from "../targets.js";
import { missingSeams } from "./missing-seams.js";

/** A plan, and the change that is wanted of it, in words. */
export interface Revision {
  readonly plan: Plan;
  readonly wish: string;
  readonly setting: Setting;
}

/** Has an agent propose typed edits. They have been tried on a copy, and leave a valid plan. An epic that they change gets its seam. */
export function proposeEdits(
  { plan, wish, setting: open }: Revision,
  consultant: Consultant,
): Effect.Effect<readonly PlanEdit[], PlannerError | AgentSetupError, FileSystem> {
  const setting = withStack(open, plan.profile);
  return askForEdits(
    { plan, setting, role: "reviser", prompt: reviserPrompt(plan, setting, wish), objections: () => [] },
    consultant,
  ).pipe(Effect.map((edits) => [...edits, ...missingSeams(plan, edits, setting)]));
}

/** A request for edits. `objections` are what is wrong with ones that would leave a valid plan. */
export interface EditRequest extends Pick<Revision, "plan" | "setting"> {
  readonly role: string;
  readonly prompt: string;
  readonly objections: (edits: readonly PlanEdit[], edited: Plan) => string[];
}

export const askForEdits = (
  { plan, setting, role, prompt, objections }: EditRequest,
  consultant: Consultant,
): ReturnType<typeof proposeEdits> =>
  consult(consultant, {
    role,
    prompt,
    cwd: setting.code,
    tool: "submit_edits",
    schema: planEditsSchema as JsonObject,
    judge: ({ edits }) => {
      const applied = applyEdits(plan, { edits: Array.isArray(edits) ? withTargets(edits, plan, setting) : edits });
      if (!applied.ok)
        return Either.left(applied.findings.filter(({ severity }) => severity === "error").map(describeFinding));
      const reasons = objections(applied.edits, applied.plan);
      return reasons.length > 0 ? Either.left(reasons) : Either.right(applied.edits);
    },
    hint: "Say it in other words, or edit the plan by hand.",
  });

const addsUntestedSlice = Schema.is(
  Schema.Struct({
    op: Schema.Literal("add_slice"),
    slice: Schema.Struct({
      id: Schema.String,
      writes: Schema.optional(Schema.Array(Schema.String)),
      expect_red: Schema.optional(Schema.Literal(true)),
      verification: Schema.optional(Schema.Tuple()),
    }),
  }),
);

function withTargets(edits: readonly unknown[], plan: Plan, setting: Setting): unknown[] {
  const targetOf = targetNamer(setting, targetsIn(plan));
  return edits.map((edit) => {
    if (!addsUntestedSlice(edit)) return edit;
    const { id, writes = [] } = edit.slice;
    return {
      ...edit,
      slice: {
        ...edit.slice,
        verification: targetOf({ name: slugOf(id) || "slice", kind: "unit-test", near: writes }),
      },
    };
  });
}
