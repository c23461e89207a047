import { withoutLaunchers } from "../checks/command-kind.js";
import { type CheckSettings, findGates } from "../checks/find-gates.js";
import { linksIn } from "../checks/shell-line.js";
import { allSteps, matters, type ShellStep, stepKey, stepsOf, stepsOfLine } from "../checks/steps.js";
import type { Listing } from "../listing.js";
import { PLACEHOLDER_CHECKOUT, type Project } from "../profile.js";
import { baseName } from "../repo-path.js";
import { findHooks } from "./find-hooks.js";
import { findFormatters } from "./formatters.js";
import type { Hook } from "./hook.js";

/** A check of the files that a commit changes, as they would be staged: a `pre-commit` hook, or a formatter. */
export interface StagedCheck extends Hook {
  /** Whether it has anything to say of a file. A hook may of any. */
  readonly concerns?: (path: string) => boolean;
  /** It does not count in a repository that does not follow it. */
  readonly uninvited?: boolean;
}

/** A commit's hooks and formatters, less what its gates and its tests do anyway. `gates` in brunch.yaml replaces them too. */
export function findStagedChecks(
  listing: Listing,
  {
    projects,
    settings,
    hooksPath,
  }: { projects: readonly Project[]; settings: CheckSettings; hooksPath?: string | undefined },
): StagedCheck[] {
  if (settings.gates) return [];
  const hooks = findHooks(listing, "pre-commit", hooksPath);
  const formatters = findFormatters(listing);
  if (hooks.length === 0 && formatters.length === 0) return [];

  const { gates } = findGates({ checkout: PLACEHOLDER_CHECKOUT, listing }, projects, settings);
  const covered = allSteps(gates.filter(({ last }) => !last).flatMap((gate) => stepsOf(listing, gate)));
  const programs = new Set(
    covered
      .flatMap(({ commands }) => commands.map(withoutLaunchers))
      .flatMap(([program = "", verb]) => (verb === "lint" ? [] : baseName(program))),
  );
  const keys = new Set(covered.map(stepKey));
  return [
    ...hooks.flatMap((hook) => withoutRepeats(listing, hook, (step) => keys.has(stepKey(step)))),
    ...formatters.filter(({ program }) => !programs.has(program)),
  ];
}

/**
 * A hook without its commands that are gates already, or that run tests: those may fail until a later slice has landed.
 * Nothing, if no other is left.
 */
function withoutRepeats(listing: Listing, hook: Hook, isGate: (step: ShellStep) => boolean): Hook[] {
  let script = "";
  let rest = hook.script;
  let checksMore = false;
  for (const { text, commands } of linksIn(hook.script)) {
    const steps = stepsOfLine(listing, text, "").filter(matters);
    const isPlain = commands.length === 1 && steps.length > 0;
    // After a `cd`, a script's name means another package's.
    const isGateToo = !/\bcd\s/.test(script) && steps.every(isGate);
    const repeats = isPlain && (isGateToo || steps.some(({ kind }) => kind === "tests"));
    const at = rest.indexOf(text);
    script += `${rest.slice(0, at)}${repeats ? ":" : text}`;
    rest = rest.slice(at + text.length);
    checksMore ||= !repeats && !/^(export|set|cd|echo)\b[^|]*$/.test(text);
  }
  return checksMore ? [{ ...hook, script: `${script}${rest}` }] : [];
}
