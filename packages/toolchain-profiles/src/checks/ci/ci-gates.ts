import type { Listing } from "../../listing.js";
import type { Gate } from "../../profile.js";
import { join } from "../../repo-path.js";
import { quoted } from "../../shell.js";
import { type CommandKind, gravest, withoutLaunchers } from "../command-kind.js";
import { type Link, linksIn } from "../shell-line.js";
import { matters, ownProgramOf, type Step, stepKey, stepsOfLine } from "../steps.js";
import type { CiStep } from "./ci-step.js";
import { githubSteps, isGithubFile } from "./github.js";
import { gitlabSteps, isGitlabFile } from "./gitlab.js";

/** Whether a file says what CI runs. */
export const isCiFile = (path: string): boolean => isGithubFile(path) || isGitlabFile(path);

/** What CI checks of a pull request. `leftOut` has a phrase for each check that cannot be run here. */
export interface CiGates {
  readonly gates: readonly Gate[];
  readonly leftOut: readonly string[];
}

/** The checks of CI that are not `covered`. A command is taken only if it is known to be a check, or is the project's own. */
export function ciGates(listing: Listing, covered: ReadonlySet<string>): CiGates {
  const seen = new Set([...covered].map(anyVersion));
  const gates: Gate[] = [];
  const leftOut = new Set<string>();
  for (const ciStep of [...githubSteps(listing), ...gitlabSteps(listing)]) {
    const leave = (what: string, why: string): void => void leftOut.add(`${shortened(what)} (${ciStep.file}): ${why}`);
    if (ciStep.obstacle !== undefined) {
      leave(ciStep.run, ciStep.obstacle);
      continue;
    }
    const taken = piecesOf(listing, ciStep).filter((piece) => {
      const keys = piece.steps.filter(matters).map(stepKey).map(anyVersion);
      if (keys.length > 0 && keys.every((key) => seen.has(key))) return false;
      const verdict = admit(listing, piece, ciStep);
      if (typeof verdict === "string") leave(piece.text, verdict);
      if (verdict === true) for (const key of keys) seen.add(key);
      return verdict === true;
    });
    const isTests = ({ kind }: Piece): boolean => kind === "tests";
    const groups = [taken.filter((each) => !isTests(each)), taken.filter((each) => isTests(each) || setsState(each))];
    gates.push(...groups.flatMap((group) => gateOf(group, ciStep)));
  }
  return { gates, leftOut: [...leftOut] };
}

/** Jobs that differ only in a version, as `-Dmaven.compiler.target=17`, are a matrix written out. The first stands for all. */
const anyVersion = (key: string): string => key.replace(/(source|target|release|version)=\d[\d.]*/gi, "$1=");

/** A link of a CI step's script, and what it comes down to. */
interface Piece extends Link {
  readonly steps: readonly Step[];
  readonly kind: CommandKind;
}

const setsState = ({ steps }: Piece): boolean => steps.length === 0;

function piecesOf(listing: Listing, { run, cwd }: CiStep): Piece[] {
  let folder = cwd;
  return linksIn(run).map((link) => {
    const steps = stepsOfLine(listing, link.text, folder);
    const [[program, operand = ""] = []] = link.commands;
    if (program === "cd") folder = join(folder, operand);
    return { ...link, steps, kind: gravest(steps.map(({ kind }) => kind)) };
  });
}

/** A link that names one of these writes to CI's own files, or outside the checkout. */
const REACHES_OUT =
  /GITHUB_(ENV|OUTPUT|PATH|STEP_SUMMARY)|\$\{?(HOME|RUNNER_)|(^|\s)~|>\s*\/(?!dev\/)|^cd\s+(\/|\.\.\/\.\.)/;
/** Words in the name of a script that works on a database, serves or only measures. */
const NO_CHECK =
  /(^|[^a-z])(db|migrat\w*|seed\w*|start|serve|dev|watch|bench\w*|perf\w*|docker|setup|install|clean|fix)([^a-z]|$)/i;

/** True to run it; false if it is no check; else why this check cannot be run here. */
function admit(listing: Listing, { text, steps, kind, commands }: Piece, ciStep: CiStep): boolean | string {
  if (REACHES_OUT.test(text) || /^(source|\.)$/.test(commands[0]?.[0] ?? "")) return false;
  const isSound = kind === "check" || kind === "build" || kind === "tests";
  if (text.includes("${{")) return isSound && "it needs a value that only CI has";
  if (kind === "plumbing") return true;
  if (kind === "outward" && steps.some((step) => step.kind === "check" || step.kind === "tests"))
    return "it also publishes, or changes the machine";
  if (!isSound && kind !== "unknown") return false;
  if (kind === "tests" && ciStep.hasServices) return "it needs the services that CI starts";

  const unknown = steps.filter((step) => step.kind === "unknown");
  if (unknown.length === 0) return true;
  const nameOf = ({ via, commands: [words = []], cwd }: Step): string | undefined =>
    via[0]?.name ?? ownProgramOf(listing, words, cwd);
  const names = unknown.map(nameOf);
  if (names.some((name) => NO_CHECK.test(name ?? ""))) return false;
  if (names.includes(undefined)) return "it is not known to be a check";
  return !ciStep.privileged || "it has CI's credentials, and is not known to be a check";
}

/** No toolchain or program is fetched for a check. */
const NO_DOWNLOADS = { GOTOOLCHAIN: "local", RUSTUP_AUTO_INSTALL: "0", npm_config_yes: "false" };

const FETCHES_AS_IT_GOES = /(^|\/)(mvnw?|gradlew?|dotnet|tox|nox)$/;

function gateOf(pieces: readonly Piece[], { cwd, env }: CiStep): Gate[] {
  const real = pieces.filter(({ steps }) => steps.some(matters));
  if (real.length === 0) return [];
  const kind = gravest(real.map((piece) => piece.kind));
  const commands = real.flatMap(({ steps }) => steps.flatMap((step) => step.commands));
  const fetches = commands.some((words) => FETCHES_AS_IT_GOES.test(withoutLaunchers(words)[0] ?? ""));
  return [
    {
      name: `CI: ${shortened(real.map(({ text }) => text).join("; "))}`,
      argv: ["bash", "-ec", pieces.map(inOwnEnvironment).join("\n")],
      cwd,
      // The sandbox lets nothing write to uv's usual cache.
      env: { ...env, ...NO_DOWNLOADS, ...(fetches && { UV_NO_CACHE: "1" }) },
      origin: "declared",
      ...(fetches && { online: true }),
      ...((fetches || kind === "tests") && { last: true }),
    },
  ];
}

/** `uv run` and its like would install again. Set-up has made the environment, and its programs are on PATH. */
function inOwnEnvironment({ text, commands: [words = [], second] }: Piece): string {
  const isLaunched = !second && /^(uv|poetry|pipenv|pdm) run\b[^$>]*$/.test(text);
  return isLaunched ? quoted(...withoutLaunchers(words)) : text;
}

function shortened(text: string): string {
  const line = text.replace(/\s*\\?\n\s*/g, " ").trim();
  return line.length > 100 ? `${line.slice(0, 99)}…` : line;
}
