import type { AgentSetupError } from "@brunchkit/agent-host";
import { interpret, type JournalError, type NetEvent, type StepCall, type StepEnd } from "@brunchkit/interpreter";
import { compilePlan } from "@brunchkit/net-compiler";
import { checkCertificate, netJsonChunks } from "@brunchkit/petri-net";
import type { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import * as Schedule from "effect/Schedule";
import { readInbox, takeAnswers } from "../answers/inbox.js";
import type { CookError } from "../cook-error.js";
import type { RunView } from "../petrinaut/run-view.js";
import { unproved } from "../preflight/unproved.js";
import type { Dispatch } from "../remote/dispatch.js";
import { doStep } from "../steps/do-step.js";
import type { HomeKitchen } from "../steps/kitchen.js";
import type { StepResult } from "./step-result.js";
import { progressOfUnit } from "./unit-state.js";

type Ended = StepEnd<StepResult>;
type Fault = AgentSetupError | CookError;

/**
 * Runs the net until it settles. An answer opens a new segment: the net is compiled again with each unit where it was.
 * Steps belong to this function and not to a net, so those in flight carry on, and the next net waits for the same ones.
 */
export function runSegments(
  kitchen: HomeKitchen,
  { view, dispatch }: { readonly view: RunView; readonly dispatch: Dispatch | undefined },
): Effect.Effect<void, JournalError | Fault, FileSystem> {
  return Effect.gen(function* () {
    const { recorder, plan, policy } = kitchen;
    const scope = yield* Effect.scope;
    const flights = new Map<string | undefined, Fiber.Fiber<Ended, Fault>>();
    const doing = (call: StepCall): Effect.Effect<Ended, Fault, FileSystem> =>
      dispatch?.send(call) ?? doStep(kitchen, call);
    const takeOff = (call: StepCall): Effect.Effect<Fiber.Fiber<Ended, Fault>, never, FileSystem> =>
      Effect.forkIn(Effect.interruptible(doing(call)), scope).pipe(
        Effect.tap((fiber) => flights.set(call.unit, fiber)),
        Effect.uninterruptible,
      );
    const handle = (call: StepCall): Effect.Effect<Ended, Fault, FileSystem> =>
      Effect.flatMap(
        Effect.orElse(Effect.fromNullable(flights.get(call.unit)), () => takeOff(call)),
        Fiber.join,
      );
    const record = (events: readonly NetEvent<StepResult>[]): Effect.Effect<void, JournalError> =>
      Effect.flatMap(recorder.record(events), () => {
        for (const { type, unit } of events) if (type === "step-ended") flights.delete(unit);
        return view.fired(events);
      });
    const hasPost = Effect.sync(() => readInbox(recorder.folder).length > 0);

    for (let more = true; more;) {
      yield* takeAnswers(recorder);
      const progress = new Map([...recorder.state.units].map(([id, unit]) => [id, progressOfUnit(unit)]));
      const compiled = compilePlan(plan, { ...policy, progress });
      const { net, certificate } = compiled;
      const { certified, problems } = checkCertificate(net, certificate);
      if (!certified) yield* Effect.fail(unproved(problems));
      yield* view.open(compiled);
      yield* recorder.put("net.json", netJsonChunks(net));
      more = yield* Effect.raceFirst(
        Effect.zipRight(interpret<StepResult, JournalError | Fault, FileSystem>({ net, record, handle }), hasPost),
        Effect.as(Effect.repeat(hasPost, { until: Boolean, schedule: Schedule.spaced("300 millis") }), true),
      );
    }
  }).pipe(Effect.scoped);
}
