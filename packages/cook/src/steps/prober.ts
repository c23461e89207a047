import type { Epic, Probe } from "@brunchkit/plan-contract";
import { probeApp, type ProbeResult } from "@brunchkit/probe";
import type { Checked, Subject } from "@brunchkit/verifier";
import * as Effect from "effect/Effect";
import type { Kitchen } from "./kitchen.js";
import type { StepInput } from "./step.js";

/** Boots a commit, in a clean worktree that has been set up and built, and requests a feature of it. */
export type Prober = (probe: Probe, subject: Subject) => Checked<ProbeResult>;

/** A tree that gave an answer is not booted again for the same probe. One that failed to boot is. */
export function createProber(
  { verifier, settings }: Pick<Kitchen, "verifier" | "settings">,
  onBoot: (record: object) => Effect.Effect<void>,
): Prober {
  const answered = new Map<string, ProbeResult>();
  const timeoutsMs = { boot: settings.timeoutsMs.boot };
  return (probe, subject) =>
    Effect.gen(function* () {
      const key = JSON.stringify([(yield* verifier.view(subject.commit)).tree, probe]);
      const known = answered.get(key);
      if (known) return known;
      const result = yield* verifier.withBuilt(subject, ({ cwd, env, confinement, mask }) =>
        Effect.map(
          probeApp(probe, { cwd, confinement, timeoutsMs, env: { ...env, BRUNCH_SERVICES_PORT: env["PORT"] } }),
          ({ response, ...found }): ProbeResult => ({
            ...found,
            output: mask(found.output).replaceAll(`${cwd}/`, ""),
            ...(response && { response: { ...response, body: mask(response.body) } }),
          }),
        ),
      );
      yield* onBoot({ commit: subject.commit, purpose: "probe", argv: probe.boot, ...result });
      if (result.verdict !== "infra") answered.set(key, result);
      return result;
    });
}

/** The epics whose probes and examples a unit must pass: its own, or for the final check all that were not skipped. */
export const epicsOf = ({ kitchen, brief }: StepInput): readonly Epic[] =>
  kitchen.plan.epics.filter(
    ({ id }) => id === brief.id || (brief.kind === "run" && kitchen.recorder.state.units.get(id)?.status !== "skipped"),
  );

/** Those of some paths that a probe's command names, as they are or as modules such as `shop.server:app`. */
export function filesBootedBy({ boot }: Probe, paths: readonly string[]): string[] {
  const words = boot.flatMap((word) => word.split(/[\s=:]/)).map((word) => word.replace(/^\.\//, ""));
  const names = new Set(words.flatMap((word) => [word, `${word.replaceAll(".", "/")}.py`]));
  return paths.filter((path) => names.has(path) || names.has(path.replace(/^src\//, "")));
}
