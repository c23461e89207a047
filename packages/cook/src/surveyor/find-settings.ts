import type { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import * as Either from "effect/Either";
import { outsideWorktrees } from "../agents/outside-worktrees.js";
import { CookError, type FileFinding } from "../cook-error.js";
import { asCookError } from "../preflight/as-cook-error.js";
import { chooseConfinement } from "../preflight/confine.js";
import { type Crew, hireCrew } from "../preflight/crew.js";
import { findOrigin } from "../preflight/origin.js";
import { policyFindings, policyOf } from "../preflight/policy.js";
import { findWhereabouts } from "../preflight/whereabouts.js";
import { toPromise } from "../to-promise.js";
import { requireTrust } from "../trust/trusted.js";
import { MAX_CALLS, proposeSettings } from "./propose-settings.js";
import { readSettingsFile } from "./settings-file.js";
import { type Site, trialOf } from "./site.js";
import { type FindSettingsOptions, type FoundSettings, SURVEY_BUDGET } from "./survey-options.js";
import { openSurveyor } from "./surveyor.js";

const FREE = { findings: [], cost: { usd: 0 } } as const;

/**
 * Proves a repository's settings and, if they do not work, has an agent propose others, proves those, and saves them
 * to `brunch.yaml`. Nothing is run, spent or written without `approve`. Rejects with a `CookError`.
 */
export function findSettings(options: FindSettingsOptions): Promise<FoundSettings> {
  const finding = Effect.gen(function* () {
    const whereabouts = yield* findWhereabouts(options.dir, options.env ?? process.env);
    const own = yield* readSettingsFile(whereabouts);
    const { agent, confine, budget = SURVEY_BUDGET } = options;
    const policy = policyOf({ agent, confine, budget }, own.settings, whereabouts.root);
    const wrong = policyFindings(policy);
    if (wrong.length > 0) return yield* Effect.fail(new CookError("input", wrong));
    const use = { roles: agent === undefined ? ["surveyor"] : [], checks: true, confine: policy.confine };
    const needs = Effect.all([
      Effect.zipLeft(findOrigin(whereabouts), requireTrust(whereabouts, own.settings, { use })),
      hireCrew(["surveyor"], { policy, settings: own.settings, whereabouts }),
    ]);
    const found = yield* Effect.either(Effect.mapError(needs, asCookError));
    if (Either.isLeft(found)) {
      if (!options.agentIsOptional) return yield* Effect.fail(found.left);
      return { ...FREE, status: "skipped", findings: found.left.findings } as const;
    }
    const [origin, crew] = found.right;
    const approve: Site["approve"] = (step) => Effect.promise(async () => options.approve(step));
    const site: Site = { whereabouts, origin, own, policy, approve, onNews: options.onNews };
    if (options.trouble) return yield* askSurveyor(site, crew, options.trouble);

    const trial = yield* trialOf(site, own.settings);
    if (Either.isLeft(trial)) return yield* askSurveyor(site, crew, trial.left);
    const { prove, ...commands } = trial.right;
    if (!(yield* approve({ kind: "prove", ...commands }))) return { ...FREE, status: "declined" } as const;
    const proof = yield* prove;
    if (Either.isLeft(proof)) return yield* askSurveyor(site, crew, proof.left);
    return { ...FREE, status: "proved", proof: proof.right } as const;
  });
  return toPromise<FoundSettings>(finding, options.signal);
}

function askSurveyor(
  site: Site,
  crew: Crew,
  trouble: readonly FileFinding[],
): Effect.Effect<FoundSettings, CookError, FileSystem> {
  return Effect.gen(function* () {
    const { whereabouts, origin, own, policy, onNews } = site;
    const { budget } = policy;
    const { confine, warnings } = yield* chooseConfinement(policy.confine, whereabouts, own.settings);
    for (const warning of [...crew.warnings, ...warnings]) onNews?.(warning);
    if (!(yield* site.approve({ kind: "ask", trouble, agent: crew.label, budget, calls: MAX_CALLS })))
      return { ...FREE, status: "declined" } as const;
    const given = outsideWorktrees({ whereabouts, settings: own.settings, confine });
    const terms = { repository: origin.repository, given, budget, onNews };
    const surveyor = yield* openSurveyor(crew.of("surveyor"), terms);
    const ending = yield* proposeSettings(site, surveyor, trouble);
    return { ...ending, cost: { usd: surveyor.spent() }, logs: surveyor.logs };
  }).pipe(Effect.scoped);
}
