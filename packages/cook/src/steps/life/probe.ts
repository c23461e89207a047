import type { Probe } from "@brunchkit/plan-contract";
import type { ProbeResult } from "@brunchkit/probe";
import { type Checked, InfraError } from "@brunchkit/verifier";
import * as Effect from "effect/Effect";
import { describeProbe } from "../../report/probe-wording.js";
import type { ProbeEvidence } from "../../run/step-result.js";
import { complaintOf, ofBreakdown, sendBack } from "../failure.js";
import { epicsOf, filesBootedBy } from "../prober.js";
import type { Step, StepInput } from "../step.js";

/** Boots the app and requests each epic's feature. */
export const probe: Step<"probe"> = (input) => {
  const { kitchen, work } = input;
  const failed = { outcome: "failed", commit: work.commit } as const;
  return Effect.gen(function* () {
    const [probes, complaints]: [ProbeEvidence[], string[]] = [[], []];
    for (const { id, probe: given, reachability } of epicsOf(input)) {
      const spec = given ?? kitchen.recorder.state.units.get(id)?.evidence.grounded;
      if (!spec && reachability) return yield* new InfraError({ message: `The epic "${id}" was never grounded.` });
      if (!spec) continue;
      const { result, onBase } = yield* attempt(input, spec);
      const reachable = result.verdict === "reachable";
      probes.push({ epic: id, reachable, message: result.message, atBase: onBase.verdict });
      if (!reachable) complaints.push(explain(spec, result));
    }
    const evidence = { probes };
    if (complaints.length === 0) return { outcome: "passed", evidence } as const;
    const marks = probes.filter(({ reachable }) => !reachable).map(({ epic }) => epic);
    return { ...(yield* sendBack(kitchen, failed, complaintOf("not-reachable", complaints, marks))), evidence };
  }).pipe(Effect.catchTag("Breakdown", (breakdown) => sendBack(kitchen, failed, ofBreakdown("breakdown", breakdown))));
};

/** Probes the unit's work. An app that does not come up is tried once more, as its port may have been taken. */
function attempt({ kitchen, work }: StepInput, spec: Probe): Checked<{ result: ProbeResult; onBase: ProbeResult }> {
  return Effect.gen(function* () {
    const { prober, base, plan } = kitchen;
    const onBase = yield* prober(spec, { commit: base, reference: base });
    const result = yield* Effect.repeat(prober(spec, { commit: work.commit, reference: work.base }), {
      while: ({ verdict }) => verdict === "infra",
      times: 1,
    });
    const isPlanned =
      plan.mode === "greenfield" ||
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

const explain = (spec: Probe, { message, response, output }: ProbeResult): string =>
  [
    message,
    `The probe: ${describeProbe(spec)}. The app gets its port as PORT.`,
    response?.body && `The body: ${response.body}`,
    output && `The app printed:\n${output}`,
  ]
    .filter(Boolean)
    .join("\n");
