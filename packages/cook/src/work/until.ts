import { clip, type Evidence, firstLine } from "@brunchkit/run-state/internal";
import { judgeUntil } from "@brunchkit/verdict/internal";
import * as Effect from "effect/Effect";
import type { Rejection } from "./rejection.js";
import type { StepInput } from "./step.js";
import { type Checking, Verifier } from "./verifier.js";

type Until = NonNullable<Evidence["until"]>[number];

/** Runs a unit's `until` commands, up to the first that finds something or fails. */
export function checkUntil(input: StepInput): Checking<{ rejection?: Rejection; until: readonly Until[] }> {
  return Effect.gen(function* () {
    const { config, brief, work } = input;
    const until: Until[] = [];
    for (const { slice, command } of untilsOf(input)) {
      const ran = yield* Verifier.runCheck(command, { commit: work.commit, reference: work.base });
      const verdict = judgeUntil(ran);
      if (verdict !== "nothing-left") {
        const output = clip(`${ran.stdout}${ran.stderr}`.trim(), 12_000) || "It printed nothing.";
        const what = verdict === "left" ? "still finds something" : "failed, which does not show that nothing is left";
        const heading = `The \`until\` command of "${slice}" ${what}`;
        const detail = `${heading}.\nThe command: ${JSON.stringify(command)}\nIts exit code: ${ran.exitCode ?? "none"}\n${output}`;
        const summary = `${heading}: ${firstLine(output.split("\n", 1).join(""))}`;
        return { rejection: { kind: "until", summary, detail, marks: [slice, verdict] }, until };
      }
      if (brief.kind === "run") {
        until.push({ slice, command });
        continue;
      }
      // A misspelt search finds nothing too. Earlier batches may have left this one nothing, so it is tried on the run's base.
      const before = yield* Verifier.runCheck(command, { commit: config.base, reference: config.base });
      until.push({ slice, command, foundBefore: judgeUntil(before) !== "nothing-left" });
    }
    return { until };
  });
}

/**
 * A slice's own command or, for the final check, those of all that are done, since other work may have brought back what
 * one removed. Once the user has asked for a revision in words, that may be just what they want.
 */
function untilsOf({ config, brief, run }: StepInput): Pick<Until, "slice" | "command">[] {
  const done = [...run.units.values()].filter(({ status }) => status === "done");
  const isRevised = done.some(({ request }) => request && !request.onto);
  const briefs =
    brief.kind !== "run" ? [brief] : isRevised ? [] : done.flatMap(({ id }) => config.briefs.get(id) ?? []);
  return briefs.flatMap(({ id, until }) => (until ? { slice: id, command: until } : []));
}
