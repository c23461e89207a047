import path from "node:path";
import { type Proof, provePlan } from "@brunchkit/net-compiler";
import { type Forecast, forecast, learnModel } from "@brunchkit/net-compiler/forecast";
import { fingerprintPlan, type Plan } from "@brunchkit/plan-contract";
import {
  type Invocation,
  type Place,
  type TestInvocation,
  type Toolchain,
  unwrapped,
} from "@brunchkit/toolchain-profiles";
import type { RunPolicy } from "../cook-options.js";
import { pastJournals } from "../past-journals.js";
import type { Preflight } from "./preflight.js";
import { bootLine } from "../report/probe-wording.js";
import type { Terms } from "../run/run-event.js";
import type { Grant } from "../trust/grants.js";
import { placeIn } from "./stack.js";
import { unproved } from "./unproved.js";

/** What a run is about to do. An approval is for this plan, which `fingerprint` identifies. */
export interface Proposal {
  readonly plan: Plan;
  readonly fingerprint: string;
  readonly policy: RunPolicy;
  /** The repository's root or, outside one, the folder. */
  readonly root: string;
  /** The repository and commit to build on. Null for a greenfield plan. */
  readonly origin: { readonly repo: string; readonly commit: string } | null;
  readonly agent: { readonly label: string; readonly scripted: boolean };
  /** What confines commands, if anything does. */
  readonly confinement: string | null;
  readonly projects: readonly { readonly root: string; readonly profile: string }[];
  /** What Brunch itself will run, as the base calls for it, less the options that ask a runner for its report. */
  readonly commands: readonly { readonly purpose: string; readonly argv: readonly string[]; readonly cwd: string }[];
  /** The features for which an agent will write a probe, whose command cannot be shown yet. */
  readonly intents: readonly { readonly epic: string; readonly feature: string }[];
  /** What `brunch.yaml` asks for that the user has yet to see. Approving the run trusts it from then on. */
  readonly untrusted: readonly Grant[];
  readonly warnings: readonly string[];
  /** Always certified: a plan whose net is not is never proposed. */
  readonly proof: Proof;
  /** For the whole plan. Null for a scripted agent, which takes the time that its script says. */
  readonly forecast: Forecast | null;
}

export function proposalOf(preflight: Preflight): Proposal {
  const { plan, policy, crew, whereabouts } = preflight;
  const { jobs, maxRetries } = policy;
  const proof = provePlan(plan, { jobs, maxRetries });
  if (!proof.certified) throw unproved(proof.problems);
  const expected = crew.scripted
    ? null
    : forecast(plan, {
        jobs,
        maxRetries,
        model: learnModel(pastJournals(whereabouts.root, crew.label, whereabouts.program.env)),
        compareJobs: false,
      });
  const usd = expected?.cost?.p50 ?? 0;
  const tooDear = `The forecast cost, $${usd.toFixed(2)}, is over the budget of $${policy.budget}, so the run may stop before it is done.`;
  const warnings = [...preflight.warnings, ...(usd > policy.budget ? [tooDear] : [])];
  return { ...particularsOf(preflight), warnings, proof, forecast: expected };
}

function particularsOf(preflight: Preflight): Omit<Proposal, "proof" | "forecast"> {
  const { plan, policy, origin, crew, confine, stack, warnings } = preflight;
  return {
    plan,
    fingerprint: fingerprintPlan(plan),
    policy,
    root: preflight.whereabouts.root,
    origin: origin ? { repo: origin.repository.root, commit: origin.base } : null,
    agent: { label: crew.label, scripted: crew.scripted },
    confinement: confine?.backend ?? null,
    projects: stack.projects.map(({ root, profile }) => ({ root, profile: profile.id })),
    commands: commandsOf(preflight),
    intents: plan.epics.flatMap(({ id, probe, reachability }) =>
      reachability && !probe ? { epic: id, feature: reachability.feature } : [],
    ),
    untrusted: preflight.untrusted,
    warnings,
  };
}

/** What a run's journal keeps of a proposal. */
export function termsOf(preflight: Preflight): Terms {
  const { projects, agent, confinement, commands, intents, policy } = particularsOf(preflight);
  const specFiles = preflight.specFiles.map((file) => path.relative(preflight.whereabouts.root, file));
  return {
    projects,
    agent,
    confinement,
    commands,
    intents,
    policy,
    settings: preflight.settings,
    leftOut: preflight.stack.leftOut,
    ...(specFiles.length > 0 && { specFiles }),
  };
}

export const REPORTS = "/REPORTS";

/** A command without what a profile adds to get a report: a script around it, options, and files of its own. */
export function asTyped({ argv, files = {} }: Invocation & Pick<TestInvocation, "files">): string[] {
  const own = new Set(Object.keys(files).flatMap((file) => [file, path.posix.dirname(file)]));
  return unwrapped(argv)
    .filter((word) => !/^-(.*=|\w)\/REPORTS|^--(test-)?reporter\b.*=/.test(word))
    .flatMap((word, index, words) => (!own.has(word) ? word : words[index - 1]?.startsWith("-") ? "{helper}" : []))
    .map((word) => word.replaceAll("/WORKTREE/", "").replace(/\/REPORTS\S*/, "{report}"));
}

export function commandsOf({
  plan,
  stack,
  settings,
}: Pick<Preflight, "stack" | "settings"> & { plan: Plan | undefined }): Proposal["commands"] {
  const listed = (purpose: string, invocations: readonly Invocation[]): Proposal["commands"] =>
    invocations.map((invocation) => ({ purpose, argv: asTyped(invocation), cwd: invocation.cwd }));
  const given = (argv: readonly string[] | undefined): Invocation[] | undefined => argv && [{ argv, cwd: "" }];
  const own = (ask: (toolchain: Toolchain, place: Place) => readonly Invocation[]): Invocation[] =>
    stack.projects.flatMap((project) => ask(project.profile.toolchain, placeIn(project, stack.listing)));
  const { slices = [], epics = [] } = plan ?? {};
  const firstTarget = slices
    .flatMap(({ verification }) => verification)
    .slice(0, 1)
    .map(({ target }) => target);
  const suites = own((toolchain, place) => toolchain.tests(place, "all", REPORTS));
  return [
    ...listed("setup", given(settings.setup) ?? own((toolchain, place) => toolchain.setup(place))),
    ...listed("services up", given(settings.services?.up) ?? []),
    ...listed("build", given(settings.build) ?? own((toolchain, place) => toolchain.build(place))),
    ...listed(
      "tests",
      suites.length > 0 ? suites : own((toolchain, place) => toolchain.tests(place, firstTarget, REPORTS)),
    ),
    ...stack.gates.flatMap((gate) => listed(gate.isTestCommand ? "test command" : `gate ${gate.name}`, [gate])),
    ...epics.flatMap(({ id, probe }) => listed(`probe ${id}`, given(probe && bootLine(probe)) ?? [])),
    ...epics.flatMap(({ examples }) => examples.flatMap(({ id, run }) => listed(`example ${id}`, given(run) ?? []))),
    ...listed("services down", given(settings.services?.down) ?? []),
  ];
}
