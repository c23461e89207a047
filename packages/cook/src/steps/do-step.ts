import type { AgentSetupError } from "@brunchkit/agent-host";
import type { StepCall, StepEnd } from "@brunchkit/interpreter";
import type { StepName } from "@brunchkit/net-compiler";
import type { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import { budgetHalt } from "../agents/agent-events.js";
import { haltAfter } from "../run/unit-state.js";
import type { StepResult } from "../run/step-result.js";
import { arbitrate } from "./life/arbitrate.js";
import { audit } from "./life/audit.js";
import { examples } from "./life/examples.js";
import { gates } from "./life/gates.js";
import { green } from "./life/green.js";
import { ground } from "./life/ground.js";
import { land } from "./life/land.js";
import { prepare } from "./life/prepare.js";
import { probe } from "./life/probe.js";
import { red } from "./life/red.js";
import { review } from "./life/review.js";
import { triage } from "./life/triage.js";
import { writeCode } from "./life/write-code.js";
import { writeTests } from "./life/write-tests.js";
import type { Kitchen } from "./kitchen.js";
import { onBehalfOf } from "./on-behalf.js";
import type { Ended, Step } from "./step.js";
import { workOn } from "./work.js";

const STEPS: { readonly [Name in StepName]: Step<Name> } = {
  prepare,
  "write-tests": writeTests,
  red,
  "write-code": writeCode,
  arbitrate,
  audit,
  green,
  gates,
  ground,
  probe,
  examples,
  triage,
  review,
  land,
};

/** Does one step of the net. The same failure on the same tree twice running halts the unit, whatever budget is left. */
export function doStep(
  kitchen: Kitchen,
  call: Pick<StepCall, "unit" | "step">,
): Effect.Effect<StepEnd<StepResult>, AgentSetupError, FileSystem> {
  return Effect.gen(function* () {
    const id = call.unit ?? "";
    const [step, unit, brief] = [
      STEPS[call.step as StepName],
      kitchen.recorder.state.units.get(id),
      kitchen.briefs.get(id),
    ];
    if (!unit || !brief)
      return yield* Effect.dieMessage(`The net asked for ${call.step} of "${id}", which cook cannot do.`);
    const infra = ({ message }: { message: string }): Effect.Effect<Ended<"halt">> =>
      Effect.succeed({ outcome: "halt", halt: { reason: "infra", summary: message } });
    const doing: ReturnType<Step<StepName>> = step({
      kitchen,
      brief: unit.accepted ? { ...brief, mustFail: false } : brief,
      unit,
      work: unit.work ?? workOn(kitchen.queue.tip()),
    });
    const { outcome, ...result } = yield* Effect.catchTags(Effect.locally(doing, onBehalfOf, [id]), {
      InfraError: infra,
      GitError: infra,
      OverBudget: () => Effect.succeed<Ended<"halt">>({ outcome: "halt", halt: budgetHalt(kitchen.policy) }),
    });
    const stalled = result.failure !== undefined && result.failure.signature === unit.round.failures.at(-1)?.signature;
    return stalled
      ? { outcome: "halt", result: { ...result, halt: haltAfter(result.failure, "stalled") } }
      : { outcome, result };
  });
}
