import type { Listing } from "../../listing.js";
import { baseName, join } from "../../repo-path.js";
import { type CommandKind, gravest, isNamedAsCheck } from "../command-kind.js";
import { type Link, linksIn } from "../shell-line.js";
import { allSteps, ownProgramOf, type ShellStep, stepsOfLine } from "../steps.js";
import type { CiStep } from "./ci-step.js";

/** True to run a piece of CI's. False if it is no check. Otherwise, why this check cannot be run here. */
export function admit(listing: Listing, { text, steps, kind, commands }: Piece, ciStep: CiStep): boolean | string {
  const isKnown = kind === "check" || kind === "build" || kind === "tests";
  if (/^(source|\.)$/.test(commands[0]?.[0] ?? "")) return false;
  if (REACHES_OUT.test(text)) return isKnown && "it uses files outside the checkout";
  if (text.includes("${{")) return isKnown && "it needs a value that only CI has";
  if (kind === "plumbing") return !text.includes("GITHUB_");
  if (kind === "outward" && (MENTIONS_A_CHECK.test(text) || allSteps(steps).some(checksOrTests)))
    return "it also publishes, or changes the machine";
  if (!isKnown && kind !== "unknown") return false;
  if (kind === "tests" && ciStep.hasServices) return "it needs the services that CI starts";

  const unsure = steps.filter((step) => step.unsure);
  if (unsure.length === 0) return true;
  if (!isKnown && (PACKAGES.test(text) || (ciStep.packages && !MENTIONS_A_CHECK.test(text)))) return false;
  const nameOf = ({ via, inner, commands: [words = []], cwd }: ShellStep): string | undefined =>
    via[0]?.name ?? ownProgramOf(listing, words, cwd) ?? (inner.length > 0 ? words.join(" ") : undefined);
  const names = unsure.map(nameOf);
  if (names.some((name = "") => NO_CHECK.test(name) && !isNamedAsCheck(baseName(name))))
    return (isKnown || MENTIONS_A_CHECK.test(text)) && "its name suggests that it does more than check the code";
  if (names.includes(undefined)) return "it is not known to be a check";
  return !ciStep.privileged || "it has credentials or is named for deploying, and is not known to be a check";
}

/** A link of a CI step's script, and what it comes down to. */
export interface Piece extends Link {
  readonly steps: readonly ShellStep[];
  readonly kind: CommandKind;
}

export function piecesOf(listing: Listing, { run, cwd }: CiStep): Piece[] {
  let folder = cwd;
  return linksIn(run).map((link) => {
    const steps = stepsOfLine(listing, link.text, folder);
    const [[program, operand = ""] = []] = link.commands;
    if (program === "cd") folder = join(folder, operand);
    return { ...link, steps, kind: gravest(steps.map(({ kind }) => kind)) };
  });
}

/** Whether a piece only asks git what earlier ones changed, and so cannot fail without them. */
export const comparesTree = ({ text, kind }: Piece): boolean => kind === "check" && /\bgit (diff|status)\b/.test(text);

const checksOrTests = ({ kind }: ShellStep): boolean => kind === "check" || kind === "tests";

const MENTIONS_A_CHECK = /(^|[^a-z])(tests?|checks?|lint|verify)([^a-z]|$)/i;
/** Commands that make a package to ship. */
const PACKAGES =
  /-m build\b|\b(uv|poetry|pdm|hatch|flit|maturin|gem) build\b|\b(npm|pnpm|yarn|dotnet) pack\b|\bcibuildwheel\b|setup\.py .*\b(sdist|bdist)/;
/** A link that names one of these sets up later steps, or works outside the checkout. */
const REACHES_OUT = /GITHUB_(ENV|PATH)|\$\{?(HOME|RUNNER_)|(^|\s)~|>\s*\/(?!dev\/)|^cd\s+(\/|\.\.\/\.\.)/;
/** Words in the name of a script that works on a database, serves or only measures. */
const NO_CHECK =
  /(^|[^a-z])(db|migrat\w*|seed\w*|start|serve|dev|watch|bench\w*|perf\w*|docker|setup|install|clean|fix)([^a-z]|$)/i;
