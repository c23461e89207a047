import { existsSync } from "node:fs";
import path from "node:path";
import { checkoutNeeds } from "@brunchkit/git-workspace";
import { failuresOf, placeOf } from "@brunchkit/verdict";
import { viewCommit } from "@brunchkit/verifier";
import type { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import * as FiberRef from "effect/FiberRef";
import type * as Scope from "effect/Scope";
import { badEnvironment, type CookError } from "../../cook-error.js";
import type { RunPolicy } from "../../cook-options.js";
import { asCookError } from "../../preflight/as-cook-error.js";
import { chooseConfinement } from "../../preflight/confine.js";
import { hireCrew, rolesFor } from "../../preflight/crew.js";
import { stackAsRecorded } from "../../preflight/stack.js";
import { someOf } from "../../report/wording.js";
import { soundSuite } from "../../run/baseline.js";
import { newFolder } from "../../run/worktrees.js";
import { type Fittings, fitKitchen, type Notes } from "../../steps/kitchen.js";
import type { Contract } from "../order.js";
import { readParcel } from "../parcels.js";
import { currentNotes } from "./notebook.js";
import type { Premises } from "./premises.js";

/** What a worker keeps ready for the orders of one contract. */
export interface Station {
  readonly contract: Contract;
  readonly fittings: Fittings;
  /** How this worker differs from what the run's user approved or saw. */
  readonly warnings: readonly string[];
}

/** A worker's own choices, which count above a run's. */
export interface Overrides {
  readonly agent?: string | undefined;
  readonly confine?: RunPolicy["confine"] | undefined;
  readonly jobs: number;
}

/** Proves, before any agent is paid, that this machine has the run's agents and can set its project up. */
export function openStation(
  { name, whereabouts, repository, folder: parent, hidden }: Premises,
  overrides: Overrides,
  id: string,
): Effect.Effect<Station, CookError, FileSystem | Scope.Scope> {
  return Effect.gen(function* () {
    const contract = yield* readParcel<Contract>(repository, id);
    const { runId, plan, settings, start } = contract;
    const policy = policyHere(contract, overrides, repository.root);
    const absent = settings.copy.filter((file) => !existsSync(path.join(repository.root, file)));
    if (absent.length > 0) {
      const message = `brunch.yaml lists files to copy that its clone lacks: ${someOf(absent)}.`;
      return yield* Effect.fail(
        badEnvironment("missing-file", message, "They are never sent. Put them in each worker's clone."),
      );
    }
    const crew = yield* hireCrew(rolesFor(plan), { policy, settings, whereabouts });
    const { confine: own, warnings } = yield* chooseConfinement(policy.confine, whereabouts, settings);
    const confine = own && { ...own, hidden: [...new Set([...own.hidden, ...contract.hidden, ...hidden])] };
    const stack = yield* stackAsRecorded(contract, (yield* viewCommit(repository, start)).listing);
    const folder = yield* newFolder(parent, `${runId}+`);
    const parts = { plan, policy, settings, stack, crew, confine, whereabouts };
    const fittings = yield* fitKitchen(parts, { repository, folder, runId, base: start, notes: OF_CURRENT_ORDER });

    const failing = failuresOf(yield* soundSuite(fittings.verifier, start))
      .filter(({ file }) => !fittings.targets.includes(file))
      .map(placeOf)
      .filter((place) => !contract.oldFailures.includes(place));
    const { emptySubmodules } = yield* checkoutNeeds(repository, start);
    const differences = [
      ...warnings,
      ...crew.warnings,
      policy.confine === "off" && contract.policy.confine !== "off" && "It was started with --confine off.",
      overrides.agent !== undefined && `It was started with an agent of its own: ${crew.label}.`,
      emptySubmodules.length > 0 && `Its clone has not checked out these submodules: ${someOf(emptySubmodules)}.`,
      failing.length > 0 && `These fail before any change, and only there: ${someOf(failing, 10)}.`,
    ];
    return { contract, fittings, warnings: differences.flatMap((text) => (text ? `The worker ${name}: ${text}` : [])) };
  }).pipe(Effect.mapError(asCookError));
}

/** A run that asked for `--confine on` has it on every worker. */
const policyHere = ({ policy, agentDir }: Contract, { agent, confine, jobs }: Overrides, root: string): RunPolicy => ({
  ...policy,
  jobs,
  confine: policy.confine === "on" ? "on" : (confine ?? policy.confine),
  ...(agent === undefined
    ? { agentDir: existsSync(path.join(root, agentDir)) ? path.join(root, agentDir) : root }
    : { agent, agents: undefined, agentDir: process.cwd() }),
});

const withNotes = (write: (notes: Notes) => Effect.Effect<void>): Effect.Effect<void> =>
  Effect.flatMap(FiberRef.get(currentNotes), (notes) => (notes ? write(notes) : Effect.void));

const OF_CURRENT_ORDER: Pick<Notes, "warn" | "log"> = {
  warn: (message) => withNotes(({ warn }) => warn(message)),
  log: (file, text) => withNotes(({ log }) => log(file, text)),
};
