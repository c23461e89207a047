import type { FileFinding } from "@brunchkit/project/internal";
import { firstLine, someOf } from "@brunchkit/run-state/internal";
import type { Problem } from "@brunchkit/verdict/internal";
import type { Checked, GateCheck } from "@brunchkit/verifier/internal";
import * as Effect from "effect/Effect";
import { ofGates } from "../work/rejection.js";
import { checkFiles } from "./changed-checks.js";
import { error, ifMeant, warning } from "./findings.js";
import type { Judging } from "./judging.js";
import { without } from "./mixed-commits.js";
import type { Branch } from "./read-branch.js";

/** Runs the base's tests, as the base configures them, on the branch's code. */
export function tryOldTests(
  branch: Branch,
  { verifier, say }: Judging,
): Checked<{ broken: readonly Problem[]; findings: FileFinding[] }> {
  return Effect.gen(function* () {
    const changesProduct = branch.files.some(({ role }) => ["source", "manifest", "lockfile"].includes(role));
    if (!changesProduct) return { broken: [], findings: [] };
    // Tests that are only added leave the old ones as they were, and those have just been run.
    const onlyAdds =
      checkFiles(branch).length === 0 &&
      branch.files.every(({ path, kind }) => kind === "added" || !branch.tests.includes(path));
    const commit = onlyAdds ? branch.commit : yield* without(branch, "tests", "checks");
    if (!onlyAdds) yield* say("Running the base's tests on the new code.");
    const check = { commit, reference: branch.base, targets: [], strict: [], expected: [], amended: [], confirm: true };
    const { problems } = yield* verifier.checkSuite(check);
    return { broken: problems, findings: problems.filter(({ file }) => file === "").map(notCompared("tests")) };
  }).pipe(
    Effect.catchTag("Breakdown", (breakdown) =>
      Effect.succeed({ broken: [], findings: [notCompared("tests")(breakdown)] }),
    ),
  );
}

/** Runs the gates as the base configures them, where a branch has changed that. `own` is how its own gates ended. */
export function tryOldChecks(
  branch: Branch,
  { verifier, say }: Judging,
  own: readonly GateCheck[],
): Checked<FileFinding[]> {
  const files = checkFiles(branch);
  const [file] = files;
  if (file === undefined || branch.gates.before.every(({ runsTests }) => runsTests)) return Effect.succeed([]);
  return Effect.gen(function* () {
    yield* say("Running the base's gates on the change.");
    const commit = yield* without(branch, "checks");
    // With the branch's dependencies, so that a linter whose new version cannot read the old settings blames nobody.
    const reference = yield* without(branch, "checks", "tests", "code");
    const gates = yield* verifier.checkGates({ commit, reference });
    return gates.flatMap((gate) => {
      const isKnown = gate.isTestCommand || own.some(({ name, status }) => name === gate.name && status === "failed");
      const rejection = isKnown ? undefined : ofGates([gate]);
      if (!rejection) return [];
      const message = `The checks pass only because of the change to ${someOf(files)}. As the base has them:\n${rejection.detail}`;
      return error("check-weakened", { file, message, hint: `Fix what the gate reports. ${ifMeant(file)}` });
    });
  }).pipe(
    Effect.catchTags({
      Breakdown: (breakdown) => Effect.succeed([notCompared("gates")(breakdown)]),
      InfraError: (broken) => Effect.succeed([notCompared("gates")(broken)]),
    }),
  );
}

const notCompared =
  (what: "tests" | "gates") =>
  ({ message }: { readonly message: string }): FileFinding =>
    warning("not-compared", {
      message: `The base's ${what} could not be run on the new code, so a weakened one may go unseen: ${firstLine(message)}`,
    });
