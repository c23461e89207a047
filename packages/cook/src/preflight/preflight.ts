import path from "node:path";
import { type Agent, createAgent } from "@brunchkit/agent-host";
import { checkPlan, type Plan } from "@brunchkit/plan-contract";
import type { ConfinePolicy } from "@brunchkit/verifier";
import type { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import * as Either from "effect/Either";
import { badEnvironment, badInput, CookError, errorFinding, type FileFinding } from "../cook-error.js";
import type { CookOptions, RunPolicy } from "../cook-options.js";
import { findPlanFile, type PlanFile, profileIds, readPlanFile } from "../plan-file.js";
import { chooseConfinement } from "./confine.js";
import { ignoredPaths } from "./ignored-paths.js";
import { findOrigin, type Origin } from "./origin.js";
import { checkOutFolder } from "./out-folder.js";
import { policyFindings, policyOf } from "./policy.js";
import { readSettings, type Settings } from "./settings.js";
import { chooseStack, type Stack, targetsOf } from "./stack.js";
import { unsupportedFields } from "./unsupported.js";
import { findWhereabouts, type Whereabouts } from "./whereabouts.js";

/** Everything that a run needs, found without writing a file or running any of the project's commands. */
export interface Preflight {
  readonly whereabouts: Whereabouts;
  readonly plan: Plan;
  readonly policy: RunPolicy;
  readonly settings: Settings;
  /** Undefined for a greenfield plan. */
  readonly origin: Origin | undefined;
  readonly stack: Stack;
  readonly agent: Agent;
  readonly confine: ConfinePolicy | undefined;
  readonly warnings: readonly string[];
}

export function preflight(options: CookOptions): Effect.Effect<Preflight, CookError, FileSystem> {
  return Effect.gen(function* () {
    const whereabouts = yield* findWhereabouts(options.dir, options.env ?? process.env);
    const { program, root } = whereabouts;
    const { read, settings, policy } = yield* readInputs(options, whereabouts);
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
    const cwd = options.agent === undefined ? root : process.cwd();
    const agent = yield* createAgent(policy.agent, { cwd, env: program.env, prices: settings.prices });
    yield* agent.check;
    const confinement = yield* chooseConfinement(policy.confine, whereabouts, settings);
    const warnings = [
      ...[...read.findings, ...ignored].map(({ message }) => message),
      ...(origin?.warnings ?? []),
      ...(!origin && whereabouts.repository && policy.out === undefined
        ? [
            `The plan is greenfield, so it builds a new project and not ${root}. To build on this repository, set \`mode: brownfield\`.`,
          ]
        : []),
      ...agent.warnings,
      ...confinement.warnings,
    ];
    return { whereabouts, plan, policy, settings, origin, stack, agent, confine: confinement.confine, warnings };
  }).pipe(
    Effect.catchTags({
      GitError: ({ message }) => Effect.fail(badEnvironment("git-failed", message)),
      AgentSpecError: ({ message, hint }) => Effect.fail(badInput("bad-agent", message, hint)),
      AgentSetupError: ({ code, message, hint }) => Effect.fail(badEnvironment(code, message, hint)),
    }),
  );
}

type ValidPlanFile = PlanFile & { ok: true };

/** The plan, the settings and the options, with all that is wrong in any of them reported at once. */
function readInputs(
  options: CookOptions,
  { dir, root }: Whereabouts,
): Either.Either<{ read: ValidPlanFile; settings: Settings; policy: RunPolicy }, CookError> {
  const read = loadPlan(options.plan, [dir, root]);
  const settings = readSettings(root);
  const policy = policyOf(options, Either.getOrUndefined(settings)?.agent);
  const findings = [
    ...read.findings,
    ...(read.ok ? located(read, unsupportedFields(read.plan)) : []),
    ...(Either.isLeft(settings) ? settings.left : []),
    ...policyFindings(policy),
  ];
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
