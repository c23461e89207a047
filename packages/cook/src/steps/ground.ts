import type { Probe } from "@brunchkit/plan-contract/internal";
import { describeProbe, MAX_AGENT_CALLS } from "@brunchkit/run-state/internal";
import { InfraError } from "@brunchkit/verifier/internal";
import * as Effect from "effect/Effect";
import { probeIn, REPORT_PROBE } from "../agents/results.js";
import { readerTurn } from "../agents/reviewer-turn.js";
import { backgroundOf } from "../prompts/background.js";
import { grounderPrompt } from "../prompts/grounder.js";
import type { Step, StepInput } from "../work/step.js";
import { type Checking, Verifier } from "../work/verifier.js";
import { filesBootedBy } from "../work/work.js";

/** Has a read-only agent turn an epic's intent into a probe, once: a repair cannot get itself an easier one. */
export const ground: Step<"ground"> = (input) =>
  Effect.gen(function* () {
    const { config, brief, unit } = input;
    const { probe, reachability } = config.plan.epics.find(({ id }) => id === brief.id) ?? {};
    if (probe || !reachability || unit.evidence.grounded) return { outcome: "grounded" } as const;

    const { feature } = reachability;
    let refused: string | undefined;
    for (let attempt = 1; attempt <= MAX_AGENT_CALLS; attempt += 1) {
      const prompt = grounderPrompt({ background: yield* backgroundOf(input), feature, refused });
      const call = { role: "grounder", attempt, prompt, tools: [REPORT_PROBE], extra: { feature } } as const;
      const grounded = yield* readerTurn(input, call, probeIn);
      refused =
        typeof grounded === "string"
          ? grounded
          : yield* faultOf(input, grounded, { feature, isLast: attempt === MAX_AGENT_CALLS });
      if (typeof grounded !== "string" && refused === undefined)
        return { outcome: "grounded", evidence: { grounded } } as const;
    }
    return yield* new InfraError({ message: `No sound probe was written for "${feature}". ${refused}` });
  }).pipe(Effect.catchTag("Breakdown", ({ message }) => new InfraError({ message })));

/** An interpreter that is given its program on the command line, where it could be anything but the app. */
const INLINE_PROGRAM =
  /\b(node|bun|deno|tsx|ruby|perl)( -\S+)* (-e|-p|--eval|--print|eval)\b|\bpython[\d.]*( -\S+)* -c\b/;

/** The first part of a path that follows an HTTP method. Later parts may stand for parameters. */
const ROUTE = /\b(?:GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS) (\/[a-z][\w-]*)/;

/** Why a probe would prove nothing. One that cannot boot is let through in the end, since the app may be at fault. */
function faultOf(
  { config, work }: StepInput,
  probe: Probe,
  { feature, isLast }: { feature: string; isLast: boolean },
): Checking<string | undefined> {
  return Effect.gen(function* () {
    const { base } = config;
    const named = `The probe (${describeProbe(probe)})`;
    if (INLINE_PROGRAM.test(probe.boot.join(" "))) return `${named} runs a program of its own, and not the app.`;
    const files = filesBootedBy(probe, (yield* Verifier.view(work.commit)).listing.files);
    const helper = files.find((file) => ["test", "target"].includes(config.freeze.roleOf(file)));
    if (helper !== undefined) return `${named} runs ${helper}, which belongs to the tests and is not the app.`;
    const route = ROUTE.exec(feature)?.[1];
    if (route !== undefined && !probe.featurePath?.includes(route))
      return `${named} does not request ${route}, which the feature names.`;
    const onBase = yield* Verifier.probe(probe, { commit: base, reference: base });
    if (onBase.verdict === "reachable") return `${named} passes before any change, so it shows nothing about the work.`;
    if (isLast || onBase.verdict === "not-reachable") return undefined;
    const { verdict, message, output } = yield* Verifier.probe(probe, { commit: work.commit, reference: work.base });
    return verdict === "infra" ? `${named} does not get the app up: ${message}\n${output}` : undefined;
  });
}
