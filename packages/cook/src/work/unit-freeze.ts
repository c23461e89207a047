import type { GitError } from "@brunchkit/git-workspace";
import { type ChangedFile, type Freeze, withRoles } from "@brunchkit/verdict/internal";
import { freezeByUse } from "@brunchkit/verifier/internal";
import * as Effect from "effect/Effect";
import type { StepInput } from "./step.js";
import { Verifier } from "./verifier.js";

type Found = Effect.Effect<Freeze, GitError, Verifier>;

/** The run's freeze, with the unit's own helpers and data. A test writer's other changes to source were put back. */
export function freezeWithOwnTests({ config: { freeze }, work }: StepInput): Freeze {
  const helpers = work.testFiles.filter((path) => freeze.roleOf(path) === "source");
  return withRoles(freeze, new Map(helpers.map((path) => [path, "test"])));
}

/** What is frozen to a code writer. Use is judged before its changes, so it cannot thaw a helper by importing it. */
export const freezeForCode = (input: StepInput, changes: readonly ChangedFile[]): Found =>
  byUse(input, freezeWithOwnTests(input), { commit: input.work.tests, changes: changes.filter(isOld) });

/** What counts as a test to a test writer: an old file by its use before the turn, and a new one by its use after it. */
export function freezeForTests(input: StepInput, turn: { commit: string; changes: readonly ChangedFile[] }): Found {
  const { config, brief, work } = input;
  const added = turn.changes.filter(
    (change) => !isOld(change) && config.freeze.roleOf(change.path) === "source" && !brief.writes.includes(change.path),
  );
  return Effect.flatMap(
    byUse(input, freezeWithOwnTests(input), { commit: work.commit, changes: turn.changes.filter(isOld) }),
    (freeze) => byUse(input, freeze, { commit: turn.commit, changes: added }),
  );
}

/** What may be mutated: the source, with any that the code writer changed under a test's name. */
export function freezeForMutants(input: StepInput): Found {
  const { config, unit, work } = input;
  const namedAsTests = (unit.evidence.audit?.files ?? []).filter((path) => config.freeze.roleOf(path) === "test");
  return byUse(input, freezeWithOwnTests(input), {
    commit: work.commit,
    changes: namedAsTests.map((path) => ({ path })),
  });
}

const isOld = ({ kind }: ChangedFile): boolean => kind !== "added";

function byUse(
  { config, work }: StepInput,
  freeze: Freeze,
  { commit, changes }: { commit: string; changes: readonly Pick<ChangedFile, "path">[] },
): Found {
  const paths = changes.map(({ path }) => path).filter((path) => !work.testFiles.includes(path));
  if (paths.length === 0) return Effect.succeed(freeze);
  const declared = config.plan.slices.flatMap(({ writes }) => writes);
  return Effect.flatMap(Verifier.view(commit), ({ entries }) =>
    freezeByUse(config.repository, { freeze, commit, paths, declared, entries }),
  );
}
