import type { Probe } from "@brunchkit/plan-contract/internal";
import type { ProbeResult } from "@brunchkit/probe";
import { describeProbe, firstLine, type ProbeEvidence, probeOf } from "@brunchkit/run-state/internal";
import { Journal } from "@brunchkit/run-store/internal";
import { InfraError } from "@brunchkit/verifier/internal";
import { keepScreenshot } from "@brunchkit/workers/internal";
import * as Effect from "effect/Effect";
import { rejectionOf, sendBack, sendBackBroken } from "../work/rejection.js";
import type { Step, StepInput } from "../work/step.js";
import { type Checking, Verifier } from "../work/verifier.js";
import { epicsOf, filesBootedBy } from "../work/work.js";

/** Boots the app and uses each epic's feature. */
export const probe: Step<"probe"> = (input) => {
  const { run, work } = input;
  const failed = { outcome: "failed", commit: work.commit } as const;
  return Effect.gen(function* () {
    const probes: ProbeEvidence[] = [];
    const reasons: string[] = [];
    for (const epic of epicsOf(input)) {
      const { id, reachability } = epic;
      const spec = probeOf(epic, run.units);
      if (!spec && reachability)
        return yield* new InfraError({
          message: `The epic "${id}" has no probe: none was written for its \`reachability\`.`,
        });
      if (!spec) continue;
      const { result, onBase } = yield* attempt(input, spec);
      const reachable = result.verdict === "reachable";
      const steps = yield* stepsOf(result);
      probes.push({
        epic: id,
        reachable,
        message: result.message,
        atBase: onBase.verdict,
        byAgent: !epic.probe,
        steps,
      });
      if (!reachable) reasons.push(explain(spec, result));
    }
    const evidence = { probes };
    if (reasons.length === 0) return { outcome: "passed", evidence } as const;
    const failing = probes.filter(({ reachable }) => !reachable);
    const marks = failing.map(({ epic }) => epic);
    const rejection = rejectionOf("not-reachable", reasons, marks);
    // The summary goes into the report, so it quotes no body: an answer may hold a token that nothing saved.
    const summary = firstLine(failing.map(({ message }) => message).join(" "));
    return {
      ...(yield* sendBack(failed, { ...rejection, summary, detail: `${rejection.detail}\n\n${MAY_DISPUTE}` })),
      evidence,
    };
  }).pipe(Effect.catchTag("Breakdown", (breakdown) => sendBackBroken(work, breakdown)));
};

const MAY_DISPUTE = "A probe that asks for what the work does not can be disputed, as a wrong test can.";

/** A journey's steps, with their screenshots put in the run's folder. */
const stepsOf = ({ steps }: ProbeResult): Effect.Effect<ProbeEvidence["steps"], never, Journal> =>
  Effect.flatMap(Journal, (journal) =>
    steps
      ? Effect.forEach(steps, ({ screenshot: png, ...step }) =>
          png
            ? Effect.map(keepScreenshot(journal, png), (screenshot) => ({ ...step, screenshot }))
            : Effect.succeed(step),
        )
      : Effect.succeed(undefined),
  );

/** Probes the unit's work. An app that does not come up is tried once more, as its port may have been taken. */
function attempt({ config, work }: StepInput, spec: Probe): Checking<{ result: ProbeResult; onBase: ProbeResult }> {
  return Effect.gen(function* () {
    const { base, plan } = config;
    const onBase = yield* Verifier.probe(spec, { commit: base, reference: base });
    const result = yield* Effect.repeat(Verifier.probe(spec, { commit: work.commit, reference: work.base }), {
      while: ({ verdict }) => verdict === "infra",
      times: 1,
    });
    const isPlanned =
      plan.mode === "greenfield" ||
      config.policy.newProject !== undefined ||
      filesBootedBy(
        spec,
        plan.slices.flatMap(({ writes }) => writes),
      ).length > 0;
    if (result.verdict !== "infra" || (isPlanned && result.stage === "boot") || !failsAlike(result, onBase))
      return { result, onBase };
    return yield* new InfraError({
      message: `The app does not boot, and did not before any change. ${explain(spec, result)}`,
    });
  });
}

/** Ports, times and process ids differ from one boot to the next. */
function failsAlike(...results: ProbeResult[]): boolean {
  return new Set(results.map(({ message, output }) => `${message}${output}`.replace(/\d+/g, ""))).size === 1;
}

const explain = (spec: Probe, { message, response, page, output }: ProbeResult): string =>
  [
    message,
    `The probe: ${describeProbe(spec)}. The app gets its port as PORT.`,
    response?.body && `The body: ${response.body}`,
    page && `The page, by role and name:\n${page}`,
    output && `The app printed:\n${output}`,
  ]
    .filter(Boolean)
    .join("\n");
