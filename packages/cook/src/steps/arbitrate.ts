import type { Epic } from "@brunchkit/plan-contract";
import {
  describeFinding,
  failedProbes,
  firstLine,
  type Halt,
  probeFailureOf,
  probeOf,
  type ReviewFinding,
} from "@brunchkit/run-state/internal";
import * as Effect from "effect/Effect";
import { reviewerTurn } from "../agents/reviewer-turn.js";
import { arbiterPrompt } from "../prompts/arbiter.js";
import { backgroundOf } from "../prompts/background.js";
import { rejectionOf, sendBack } from "../work/rejection.js";
import type { Step, StepInput } from "../work/step.js";
import { withWeakenedTestsBack } from "../work/weakened-tests.js";
import { epicsOf } from "../work/work.js";
import { restoreFrozen } from "./audit.js";

/** Asks a reviewer whether a disputed test or probe is wrong. Only a blocker against it has it written again. */
export const arbitrate: Step<"arbitrate"> = (input) =>
  Effect.gen(function* () {
    const { unit, run } = input;
    const { freeze, evidence, ...restored } = yield* restoreFrozen(input);
    const work = yield* withWeakenedTestsBack({ ...input, work: restored.work }, freeze);
    const dispute = work.dispute ?? "";
    const failing = epicsOf(input).filter(({ id }) => failedProbes(unit).some(({ epic }) => epic === id));
    const failure = probeFailureOf(unit)?.detail;
    const written = Object.fromEntries(failing.map((epic) => [epic.id, probeOf(epic, run.units)]));
    const probes = failure === undefined ? undefined : { written, failure };
    const prompt = arbiterPrompt({ background: yield* backgroundOf(input), dispute, probes });
    const answer = yield* reviewerTurn({ ...input, work }, { prompt, focus: "dispute" });
    const blockers = answer.findings.filter(({ severity }) => severity === "blocker");

    const wrong = probesFoundWrong(input, failing, blockers);
    const outcome = wrong.length > 0 ? "probe-upheld" : blockers.length > 0 ? "upheld" : "overruled";
    const findings = blockers.map(describeFinding);
    const items =
      outcome === "overruled"
        ? [
            `A reviewer read the dispute and found the ${probes ? "probe and the tests" : "tests"} right, so they stand: ${dispute}`,
            ...(failure === undefined ? [] : [`The probe still fails:\n${failure}`]),
          ]
        : [
            `The code writer disputed a ${wrong.length > 0 ? "probe" : "test"}, and a reviewer agreed: ${dispute}`,
            ...findings,
          ];
    const sentBack = yield* sendBack({ outcome, commit: work.commit }, rejectionOf("dispute", items, [outcome]));
    const reason = items.join("\n");
    const usersOwn = wrong.find(({ probe }) => probe);
    if (usersOwn) return { ...sentBack, outcome: "halt", halt: askToEdit(usersOwn, reason), work, evidence } as const;
    const wrongProbes = wrong.map(({ id }) => ({ epic: id, reason }));
    return { ...sentBack, work, evidence: { ...evidence, ...(wrong.length > 0 && { wrongProbes }) } };
  });

/** The failing probes that some blockers are against: those that they name, or all if they name none and no test. */
function probesFoundWrong(
  { config }: StepInput,
  failing: readonly Epic[],
  blockers: readonly ReviewFinding[],
): readonly Epic[] {
  const named = failing.filter(({ id }) => blockers.some(({ file }) => file === id));
  if (named.length > 0) return named;
  const isAgainstTest = ({ file }: ReviewFinding): boolean =>
    file !== undefined && ["test", "target"].includes(config.freeze.roleOf(file));
  return blockers.every(isAgainstTest) ? [] : failing;
}

/** A probe in the plan is the user's statement of what is wanted. */
const askToEdit = ({ id }: Epic, reason: string): Halt => ({
  reason: "not-reachable",
  summary: firstLine(reason),
  question:
    `Is the probe of "${id}" wrong? A reviewer thinks so, but it is written in the plan, so only you change it. ` +
    `If it is, edit \`probe\` under that epic in the plan, and resume the run. If it is right, answer in words.`,
});
