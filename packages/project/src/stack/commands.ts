import path from "node:path";
import type { Plan } from "@brunchkit/plan-contract";
import { bootLine, type Settings, type Terms } from "@brunchkit/run-state/internal";
import {
  findHooks,
  findStagedChecks,
  type Invocation,
  PLACEHOLDER_CHECKOUT,
  type ProjectContext,
  type TestInvocation,
  type Toolchain,
  unwrapped,
} from "@brunchkit/toolchain-profiles/internal";
import { placeIn, type Stack } from "./stack.js";

/** Every command that Brunch itself would run for a plan, in the order in which a user is shown them. */
export function commandsOf({
  plan,
  stack,
  settings,
}: {
  plan: Plan | undefined;
  stack: Stack;
  settings: Settings;
}): Terms["commands"] {
  const listed = (purpose: string, invocations: readonly Invocation[]): Terms["commands"] =>
    invocations.map((invocation) => ({ purpose, argv: asTyped(invocation), cwd: invocation.cwd }));
  const given = (argv: readonly string[] | undefined): Invocation[] | undefined => argv && [{ argv, cwd: "" }];
  const own = (ask: (toolchain: Toolchain, place: ProjectContext) => readonly Invocation[]): Invocation[] =>
    stack.projects.flatMap((project) => ask(project.profile.toolchain, placeIn(project, stack.listing)));
  const { slices = [], epics = [] } = plan ?? {};
  const firstTarget = slices
    .flatMap(({ verification }) => verification)
    .slice(0, 1)
    .map(({ target }) => target);
  const suites = own((toolchain, place) => toolchain.tests(place, "all", REPORTS));
  const hooks = [
    ...findStagedChecks(stack.listing, { projects: stack.projects, settings }),
    ...findHooks(stack.listing, "commit-msg"),
  ];
  return [
    ...listed("setup", given(settings.setup) ?? own((toolchain, place) => toolchain.setup(place))),
    ...listed("services up", given(settings.services?.up) ?? []),
    ...listed("build", given(settings.build) ?? own((toolchain, place) => toolchain.build(place))),
    ...listed(
      "tests",
      suites.length > 0 ? suites : own((toolchain, place) => toolchain.tests(place, firstTarget, REPORTS)),
    ),
    ...stack.gates.flatMap((gate) => listed(gate.isTestCommand ? "test command" : `gate ${gate.name}`, [gate])),
    ...hooks.map(({ name, script, typed }) => ({
      purpose: `gate ${name}`,
      argv: ["sh", "-c", typed ?? script.trim()],
      cwd: "",
    })),
    ...slices.flatMap(({ id, until }) => listed(`until ${id}`, given(until) ?? [])),
    ...epics.flatMap(({ id, probe }) => listed(`probe ${id}`, given(probe && bootLine(probe)) ?? [])),
    ...epics.flatMap(({ examples }) => examples.flatMap(({ id, run }) => listed(`example ${id}`, given(run) ?? []))),
    ...listed("services down", given(settings.services?.down) ?? []),
  ];
}

/** A command without what a profile adds to get a report: a script around it, options, and files of its own. */
export function asTyped({ argv, files = {} }: Invocation & Pick<TestInvocation, "files">): string[] {
  const own = new Set(Object.keys(files).flatMap((file) => [file, path.posix.dirname(file)]));
  return unwrapped(argv)
    .filter((word) => !/^-(.*=|\w)\/REPORTS|^--(test-)?reporter\b.*=/.test(word))
    .flatMap((word, index, words) => (!own.has(word) ? word : words[index - 1]?.startsWith("-") ? "{helper}" : []))
    .map((word) => word.replaceAll(`${PLACEHOLDER_CHECKOUT}/`, "").replace(/\/REPORTS\S*/, "{report}"));
}

/** The path that stands for the folder of reports before there is one. */
export const REPORTS = "/REPORTS";
