import type { Listing } from "../../listing.js";
import type { Gate } from "../../profile.js";
import { quoted } from "../../shell.js";
import { withoutLaunchers } from "../command-kind.js";
import { matters, type ShellStep, stepKey } from "../steps.js";
import { admit, comparesTree, type Piece, piecesOf } from "./admit.js";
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

/** The checks of CI that other gates' steps do not cover. */
export function ciGates(listing: Listing, covered: readonly ShellStep[]): CiGates {
  const seen = new Set(covered.flatMap((step) => keysOf(step, [])));
  const gates: Gate[] = [];
  const leftOut = new Set<string>();
  /** For each job, what has changed its files, or may have, and is in no gate yet. */
  const changers = new Map<string, (Piece & { readonly cwd: string })[]>();

  for (const ciStep of [...githubSteps(listing), ...gitlabSteps(listing)]) {
    const leave = (what: string, why: string): void => void leftOut.add(`${shortened(what)} (${ciStep.file}): ${why}`);
    if (ciStep.obstacle !== undefined) {
      leave(ciStep.run, ciStep.obstacle);
      continue;
    }
    const pieces = piecesOf(listing, ciStep);
    const variables = variablesOf(ciStep, pieces);
    const pending = changers.get(ciStep.job) ?? [];
    changers.set(ciStep.job, pending);
    const early: Piece[] = [];
    const late: Piece[] = [];
    for (const piece of pieces) {
      const keys = piece.steps.filter(matters).map((step) => keysOf(step, variables));
      const isSeen = (level: 0 | 1): boolean => keys.length > 0 && keys.every((pair) => seen.has(pair[level]));
      const needed = comparesTree(piece) ? pending.splice(0) : [];
      const lacking = needed.find(({ kind, cwd }) => kind !== "rewrite" || cwd !== ciStep.cwd);
      const verdict = lacking
        ? `it compares what \`${shortened(lacking.text)}\` writes, which is not run`
        : (needed.length > 0 || !isSeen(1)) && admit(listing, piece, ciStep);
      if (typeof verdict === "string") leave(piece.text, verdict);
      const isChanger = piece.kind === "rewrite" || (piece.kind === "unknown" && typeof verdict === "string");
      if (isChanger) pending.push({ ...piece, cwd: ciStep.cwd });
      if (verdict !== true) continue;
      // Tests are slow, and a check that is a gate already, but for its variables, seldom says anything new.
      const isLate = piece.kind === "tests" || (needed.length === 0 && isSeen(0));
      if (isLate || setsState(piece)) late.push(piece);
      if (!isLate) early.push(...needed, piece);
      for (const key of keys.flat()) seen.add(key);
    }
    gates.push(...gateOf(early, ciStep, false), ...gateOf(late, ciStep, true));
  }
  return { gates, leftOut: [...leftOut] };
}

const setsState = ({ steps }: Piece): boolean => steps.length === 0;

/** Variables that are for CI itself, or for how a tool installs or prints. */
const INCIDENTAL =
  /^(export )?'?(CI|HUSKY|\w*(VERSION|_TERM_|CACHE|REGISTRY|IMAGE|TELEMETRY|BACKTRACE|INCREMENTAL)\w*|(PIP|UV|TURBO|NX|npm_config)_\w*)=/i;

const variablesOf = ({ env }: CiStep, pieces: readonly Piece[]): string[] => [
  ...Object.entries(env).map(([name, value]) => `${name}=${value}`),
  ...pieces.flatMap((piece) => (setsState(piece) && piece.text.includes("=") ? piece.text : [])),
];

/** What tells a step from others: its command, and that with its variables. */
function keysOf(step: ShellStep, variables: readonly string[]): [string, string] {
  // Jobs that differ only in a version, as in `-Dmaven.compiler.target=17`, are a matrix written out.
  const key = stepKey(step).replace(/(source|target|release|version)=\d[\d.]*/gi, "$1=");
  return [key, JSON.stringify([key, [...variables, ...step.prelude].filter((each) => !INCIDENTAL.test(each))])];
}

const GATE_ENV = {
  // No toolchain or program is fetched for a check.
  GOTOOLCHAIN: "local",
  RUSTUP_AUTO_INSTALL: "0",
  npm_config_yes: "false",
  // A check may add to these as it goes.
  GITHUB_STEP_SUMMARY: "/dev/null",
  GITHUB_OUTPUT: "/dev/null",
};

const FETCHES_AS_IT_GOES = /(^|\/)(mvnw?|gradlew?|dotnet|tox|nox)$/;

function gateOf(pieces: readonly Piece[], { file, cwd, env, pipefail }: CiStep, isLate: boolean): Gate[] {
  const real = pieces.filter(({ steps }) => steps.some(matters));
  if (real.length === 0) return [];
  const commands = real.flatMap(({ steps }) => steps.flatMap((step) => step.commands));
  const fetches = commands.some((words) => FETCHES_AS_IT_GOES.test(withoutLaunchers(words)[0] ?? ""));
  const hasPipe = pipefail && pieces.some(({ text }) => text.includes("|"));
  return [
    {
      name: `CI: ${shortened(real.map(({ text }) => text).join("; "))}`,
      argv: ["bash", "-ec", [...(hasPipe ? ["set -o pipefail"] : []), ...pieces.map(lineOf)].join("\n")],
      cwd,
      // The sandbox lets nothing write to uv's usual cache.
      env: { ...env, ...GATE_ENV, ...(fetches && { UV_NO_CACHE: "1" }) },
      origin: "declared",
      declaredIn: file,
      ...(fetches && { online: true }),
      ...((fetches || isLate) && { last: true }),
    },
  ];
}

function lineOf({ text, commands: [words = [], second] }: Piece): string {
  // `set -e` takes no notice of a negated command.
  if (text.startsWith("!")) return `${text} || exit`;
  // `uv run` and its like would install again. Set-up has made the environment, and its programs are on PATH.
  const isLaunched = !second && /^(uv|poetry|pipenv|pdm) run\b[^$>]*$/.test(text);
  return isLaunched ? quoted(...withoutLaunchers(words)) : text;
}

function shortened(text: string): string {
  const line = text.replace(/\s*\\?\n\s*/g, " ").trim();
  return line.length > 100 ? `${line.slice(0, 99)}…` : line;
}
