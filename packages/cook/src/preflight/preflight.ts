import path from "node:path";
import { checkPlan, type Plan } from "@brunchkit/plan-contract";
import type { ConfinePolicy } from "@brunchkit/verifier";
import type { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import * as Either from "effect/Either";
import { badInput, CookError, errorFinding, type FileFinding } from "../cook-error.js";
import type { CookOptions, RunPolicy } from "../cook-options.js";
import { findPlanFile, type PlanFile, profileIds, readPlanFile } from "../plan-file.js";
import type { Grant } from "../trust/grants.js";
import { untrusted } from "../trust/trusted.js";
import { asCookError } from "./as-cook-error.js";
import { chooseConfinement } from "./confine.js";
import { type Crew, hireCrew, rolesFor } from "./crew.js";
import { runnerOffers } from "./first-runner.js";
import { ignoredPaths } from "./ignored-paths.js";
import { findOrigin, type Origin } from "./origin.js";
import { checkOutFolder } from "./out-folder.js";
import { plannedFrom } from "./planned-from.js";
import { policyFindings, policyOf } from "./policy.js";
import { readSettings, type Settings } from "./settings.js";
import { chooseStack, leftOutWarnings, type Stack, targetsOf } from "./stack.js";
import { heldOutFiles, visibleExamples } from "./visible-examples.js";
import { findWhereabouts, type Whereabouts } from "./whereabouts.js";
import { withWorkers } from "./workers.js";

/** Everything that a run needs, found without writing a file or running any of the project's commands. */
export interface Preflight {
  readonly whereabouts: Whereabouts;
  readonly plan: Plan;
  /** Where it was read from, if it was. */
  readonly planFile: string | undefined;
  /** Where else its examples are written: the run's earlier plan files, and the spec. */
  readonly earlierFiles: readonly string[];
  readonly specFiles: readonly string[];
  readonly policy: RunPolicy;
  readonly settings: Settings;
  /** Undefined for a greenfield plan. */
  readonly origin: Origin | undefined;
  readonly stack: Stack;
  readonly crew: Crew;
  readonly confine: ConfinePolicy | undefined;
  /** What the run would use of `brunch.yaml` that the user has yet to see. */
  readonly untrusted: readonly Grant[];
  readonly warnings: readonly string[];
}

type PreflightOptions = Omit<CookOptions, "approve">;

export function preflight(options: PreflightOptions): Effect.Effect<Preflight, CookError, FileSystem> {
  return Effect.gen(function* () {
    const whereabouts = yield* findWhereabouts(options.dir, options.env ?? process.env);
    const { root } = whereabouts;
    const { read, settings, policy: local } = yield* readInputs(options, whereabouts);
    const policy = yield* withWorkers(local, options, whereabouts);
    const { plan } = read;

    const origin = plan.mode === "brownfield" ? yield* findOrigin(whereabouts, read.locate([]).file) : undefined;
    const ignored = origin ? located(read, yield* ignoredPaths(plan, origin.repository)) : [];
    if (ignored.some(({ severity }) => severity === "error"))
      return yield* Effect.fail(new CookError("input", ignored));
    const stack = yield* Either.mapLeft(
      chooseStack(plan, { settings, base: origin?.listing, here: path.relative(root, whereabouts.dir) }),
      (findings) => new CookError("input", located(read, findings)),
    );
    if (policy.out !== undefined) {
      const paths = [
        ...stack.listing.files,
        ...targetsOf(plan).map(({ target }) => target),
        ...plan.slices.flatMap(({ writes }) => writes),
      ];
      yield* checkOutFolder(whereabouts, { out: policy.out, force: options.force ?? false, paths });
    }
    const warnings = [
      ...[...read.findings, ...ignored].map(({ message }) => message),
      ...(origin?.warnings ?? []),
      ...(!origin && whereabouts.repository && policy.out === undefined
        ? [
            `The plan is greenfield, so it builds a new project and not ${root}. To build on this repository, set \`mode: brownfield\`.`,
          ]
        : []),
      ...(origin && Object.keys(stack.scaffold).length > 0
        ? [`The repository has no project yet, so the run starts by adding ${Object.keys(stack.scaffold).join(", ")}.`]
        : []),
      ...settings.copy
        .filter((file) => origin?.listing.files.includes(file))
        .map((file) => `${file} is listed under \`copy\`, and git tracks it, so worktrees have it as it is committed.`),
      ...runnerOffers(stack.runners),
      ...(options.planning?.warnings ?? []),
    ];
    const planFile = read.locate([]).file;
    const roles = options.agent === undefined ? [...rolesFor(plan), "planner"] : [];
    return yield* equip({
      whereabouts,
      plan,
      planFile,
      earlierFiles: [],
      specFiles: options.planning?.specFiles ?? plannedFrom(planFile, root),
      policy,
      settings,
      origin,
      stack,
      warnings,
      untrusted: yield* untrusted(whereabouts, settings, { use: { roles, checks: true, confine: policy.confine } }),
    });
  }).pipe(Effect.mapError(asCookError));
}

/** Adds the agents and the sandbox, each checked, and what there is to warn of about them. */
export function equip(given: Omit<Preflight, "crew" | "confine">): Effect.Effect<Preflight, CookError, FileSystem> {
  return Effect.gen(function* () {
    const { plan, policy, settings, whereabouts, stack } = given;
    // Workers check their own agents, and this machine need have no key.
    const crew = yield* hireCrew(rolesFor(plan), given, { checked: !policy.workers });
    if (policy.workers && given.origin?.usesLfs) {
      const message = "The repository keeps files in Git LFS, and those cannot travel to workers.";
      return yield* Effect.fail(badInput("lfs-with-workers", message, "Cook it on this machine, without --temporal."));
    }
    const { confine, warnings } = yield* chooseConfinement(policy.confine, whereabouts, settings);
    const visible = yield* visibleExamples(given, { confined: confine !== undefined });
    return {
      ...given,
      crew,
      confine: confine && { ...confine, hidden: [...new Set([...confine.hidden, ...heldOutFiles(given)])] },
      warnings: [...given.warnings, ...leftOutWarnings(stack), ...crew.warnings, ...warnings, ...visible],
    };
  }).pipe(Effect.mapError(asCookError));
}

type ValidPlanFile = PlanFile & { ok: true };

/** The plan, the settings and the options, with all that is wrong in any of them reported at once. */
function readInputs(
  options: PreflightOptions,
  whereabouts: Whereabouts,
): Either.Either<{ read: ValidPlanFile; settings: Settings; policy: RunPolicy }, CookError> {
  const { dir, root } = whereabouts;
  const read = loadPlan(options.plan, [dir, root]);
  const settings = readSettings(whereabouts);
  const policy = policyOf(options, Either.getOrUndefined(settings), root);
  const findings = [...read.findings, ...(Either.isLeft(settings) ? settings.left : []), ...policyFindings(policy)];
  if (read.ok && read.plan.mode === "brownfield" && policy.out !== undefined) {
    findings.push(
      errorFinding(
        "bad-option",
        "--out is for a greenfield plan, and this one is brownfield.",
        "Drop --out: the result is a branch in this repository.",
      ),
    );
  }
  if (options.force && policy.out === undefined)
    findings.push(errorFinding("bad-option", "--force has no meaning without --out.", "Drop it."));
  return read.ok && Either.isRight(settings) && findings.every(({ severity }) => severity !== "error")
    ? Either.right({ read, settings: settings.right, policy })
    : Either.left(new CookError("input", findings));
}

function loadPlan(given: CookOptions["plan"], folders: readonly string[]): PlanFile {
  if (given === undefined) return findPlanFile(folders);
  if (typeof given === "string") return readPlanFile(path.resolve(given));
  const checked = checkPlan(given, { profiles: profileIds() });
  return checked.ok ? { ...checked, locate: () => ({}) } : checked;
}

const located = ({ locate }: ValidPlanFile, findings: readonly FileFinding[]): FileFinding[] =>
  findings.map((finding) => (finding.path ? { ...finding, ...locate(finding.path) } : finding));
