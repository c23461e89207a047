import { callIn, mentionedScripts } from "../javascript/scripts/script-command.js";
import { type Package, packageAt } from "../javascript/workspace/package-json.js";
import { workspaceOf } from "../javascript/workspace/workspace.js";
import type { Listing } from "../listing.js";
import type { Invocation } from "../profile.js";
import { baseName, join } from "../repo-path.js";
import { quoted, unwrapped } from "../shell.js";
import { type CommandKind, gravest, isNamedOutward, kindsOf, withoutLaunchers } from "./command-kind.js";
import { makeRun } from "./makefile.js";
import { type Link, linksIn } from "./shell-line.js";

/** One link of a chain, once calls to package scripts have been followed. It can be run by itself. */
export interface ShellStep extends Link {
  readonly kind: CommandKind;
  /** It runs some program that is not known here, whatever else it does. */
  readonly unsure: boolean;
  /** The steps of the Makefile targets, shell programs and scripts that it runs. */
  readonly inner: readonly ShellStep[];
  readonly shell: "sh" | "bash";
  /** From the repository root. */
  readonly cwd: string;
  /** The earlier links that set variables. */
  readonly prelude: readonly string[];
  /** The package scripts that led to it, outermost first. */
  readonly via: readonly { readonly folder: string; readonly name: string }[];
  /** A filter picks the packages that it is run in, so it may not be run at all. */
  readonly filtered: boolean;
}

/** Where a line is run. */
type Context = Pick<ShellStep, "cwd" | "prelude" | "via" | "filtered" | "shell"> & { readonly depth: number };

/** Programs that call each other in a ring are followed no further than this. */
const MAX_DEPTH = 12;

const startingIn = (cwd: string): Context => ({ cwd, prelude: [], via: [], filtered: false, shell: "sh", depth: 0 });

/** What a command comes down to. */
export function stepsOf(listing: Listing, { argv, cwd }: Invocation): ShellStep[] {
  const words = unwrapped(argv);
  const isShell = /^(ba)?sh$/.test(baseName(words[0] ?? "")) && /^-\w*c$/.test(words[1] ?? "");
  if (!isShell) return stepsOfLine(listing, quoted(...words), cwd);
  return expand(listing, words[2] ?? "", { ...startingIn(cwd), shell: words[0]?.endsWith("bash") ? "bash" : "sh" });
}

/** What a shell's line comes down to. */
export const stepsOfLine = (listing: Listing, line: string, cwd: string): ShellStep[] =>
  expand(listing, line, startingIn(cwd));

/** What a package's script comes down to, with its `pre` and `post` scripts. */
export const stepsOfScript = (listing: Listing, pack: Package, name: string): ShellStep[] =>
  expandScript(listing, { pack, name, args: [] }, startingIn(pack.folder));

/** The same for the same command in the same folder. */
export const stepKey = ({ cwd, commands }: ShellStep): string => JSON.stringify([cwd, commands]);

/** Some steps, and those inside them at any depth. */
export const allSteps = (steps: readonly ShellStep[]): ShellStep[] =>
  steps.flatMap((step) => [step, ...allSteps(step.inner)]);

/** Whether steps may be run here: none sends anything out, and each ends. */
export const areSafe = (steps: readonly ShellStep[]): boolean =>
  !steps.some(({ kind }) => kind === "outward" || kind === "endless");

/** Whether a step could make a check fail. */
export const matters = ({ kind }: ShellStep): boolean => kind !== "plumbing" && kind !== "files";

/** What runs a step by itself, with the variables that its script would have. */
export const invocationOf = ({ shell, prelude, text, cwd, via }: ShellStep): Invocation => ({
  argv: [shell, "-c", [...prelude, text].join("\n")],
  cwd,
  ...(via.length > 0 && { script: via.at(-1) }),
});

function expand(listing: Listing, line: string, start: Context): ShellStep[] {
  let context = { ...start, depth: start.depth + 1 };
  if (context.depth > MAX_DEPTH) return [];
  return linksIn(line).flatMap((link): ShellStep[] => {
    const [words = [], second] = link.commands;
    if (!second && words[0] === "cd" && /^[\w.][^$`]*$/.test(words[1] ?? "")) {
      context = { ...context, cwd: join(context.cwd, words[1] ?? "") };
      return [];
    }
    const before = context;
    if (/^(export|set|cd|source|\.)$/.test(words[0] ?? "") || (words.length > 0 && words.every(isAssignment))) {
      context = { ...context, prelude: [...context.prelude, link.text] };
      if (!second) return [];
    }
    const called = second ? undefined : calledBy(listing, words, before);
    if (called) return called;
    const inside = link.commands.map((each) => lookInside(listing, each, before));
    const kind = gravest(inside.map((each) => each.kind));
    const { depth: _depth, ...where } = before;
    return [
      {
        ...link,
        ...where,
        kind: kind === "plumbing" && ASSERTS.test(link.text) ? "check" : kind,
        unsure: inside.some(({ unsure }) => unsure),
        inner: inside.flatMap(({ inner }) => inner),
      },
    ];
  });
}

/** A check that is written in the shell itself, such as `! grep -r TODO src`. */
const ASSERTS = /^(!|diff|cmp|(git )?grep|(test|\[\[?) +-z) |\b(grep|diff|cmp|git status)\b[^]*\bexit [1-9]/;

const isAssignment = (word: string): boolean => /^\w+=/.test(word);

function expandScript(
  listing: Listing,
  { pack, name, args }: { pack: Package; name: string; args: readonly string[] },
  context: Context,
): ShellStep[] {
  const { folder, scripts } = pack;
  if (context.via.some((each) => each.folder === folder && each.name === name)) return [];
  const steps = [`pre${name}`, name, `post${name}`].flatMap((each) => {
    const line = [scripts.get(each) ?? "", ...(each === name ? args.map((word) => quoted(word)) : [])].join(" ");
    return expand(listing, line, { ...context, cwd: folder, via: [...context.via, { folder, name: each }] });
  });
  // What such a script runs may be a program that says nothing of its purpose.
  const isKnown = ({ kind, unsure }: ShellStep): boolean => !unsure && ["check", "build", "tests"].includes(kind);
  return isNamedOutward(name) ? steps.map((step) => (isKnown(step) ? step : { ...step, kind: "outward" })) : steps;
}

const FANS_OUT = /^(turbo|nx|lerna|-r|-ws|--recursive|--workspaces|workspaces)$/;
const FILTERS = /^(-[wFCp]|--(filter|workspace|scope|projects?|prefix|dir|cwd|since|affected)|workspace|affected)(=|$)/;

/** The steps of the package scripts that a command calls, here or in a workspace's members. */
function calledBy(listing: Listing, words: readonly string[], context: Context): ShellStep[] | undefined {
  const pack = packageAt(listing, context.cwd);
  const variables = words.filter((word, index) => words.slice(0, index + 1).every(isAssignment));
  const prelude = [...context.prelude, ...variables.map((word) => `export ${quoted(word)}`)];
  const filtered = words.some((word) => FILTERS.test(word));
  const inMembers = filtered || words.some((word) => FANS_OUT.test(word));
  const call = callIn(words, [...pack.scripts.keys()]);
  const calls = call
    ? call.scripts.map((name) => ({ pack, name, args: call.args }))
    : (inMembers ? workspaceOf(listing, context.cwd).members : []).flatMap((member) =>
        mentionedScripts(words.join(" "), [...member.scripts.keys()]).map((name) => ({ pack: member, name, args: [] })),
      );
  if (calls.length === 0) return undefined;
  const inner = { ...context, prelude, filtered: context.filtered || (filtered && !call) };
  return calls.flatMap((each) => expandScript(listing, each, inner));
}

/** What a command does, going by what it runs where it is a script, a Makefile's target or a shell program of the project's. */
function lookInside(
  listing: Listing,
  words: readonly string[],
  context: Context,
): Pick<ShellStep, "kind" | "unsure" | "inner"> {
  const { names, text } = sourceOf(listing, words, context.cwd);
  const inner = text === undefined ? calledBy(listing, words, context) : expand(listing, text, context);
  const kinds = inner?.map((step) => step.kind) ?? kindsOf(words);
  const found = { unsure: inner?.some(({ unsure }) => unsure) ?? kinds.includes("unknown"), inner: inner ?? [] };
  const kind = gravest(kinds);
  // Such a program cannot be run without its installs, which may be the machine's own.
  if (names.some(isNamedOutward) || (inner && kind === "install")) return { ...found, kind: "outward" };
  return { ...found, kind: kind === "unknown" && names.some((name) => NAMED_FOR_TESTS.test(name)) ? "tests" : kind };
}

const NAMED_FOR_TESTS = /(^|[^a-z]|run|unit)(test|spec)s?([^a-z]|$)/i;

/** The names of what a command runs of the repository's own, and its text if that is a shell's. */
function sourceOf(listing: Listing, words: readonly string[], cwd: string): { names: string[]; text?: string } {
  const [program = "", ...rest] = withoutLaunchers(words);
  if (program === "make") {
    const targets = rest.filter((word) => !word.startsWith("-") && !isAssignment(word));
    const run = makeRun(listing.texts.get(join(cwd, "Makefile")) ?? "", targets);
    return run ? { names: run.targets, text: run.lines.join("\n") } : { names: targets };
  }
  const own = ownProgramOf(listing, words, cwd) ?? "";
  const text = listing.texts.get(own);
  const isShell = text !== undefined && (own.endsWith(".sh") || /^#!.*\b(ba)?sh\b/.test(text));
  return { names: [baseName(own)], ...(isShell && { text }) };
}

/** The repository's own file that a command runs, by itself or through an interpreter. */
export function ownProgramOf(listing: Listing, words: readonly string[], cwd: string): string | undefined {
  const [program = "", ...rest] = withoutLaunchers(words);
  const isInterpreter = /^((ba)?sh|node|tsx|ts-node|bun|python[\d.]*|ruby|php|perl)$/.test(baseName(program));
  const candidates = isInterpreter
    ? rest.filter((word) => !word.startsWith("-"))
    : program.includes("/")
      ? [program]
      : [];
  return candidates.map((word) => join(cwd, word)).find((file) => listing.files.includes(file));
}

/** Whether a file is one whose text `stepsOf` reads. */
export const holdsSteps = (path: string): boolean =>
  /^([^/]+\/){0,3}(Makefile|[^/]+\.sh)$|^(\.?ci|scripts?|hack|tools)\/[\w-]+$/.test(path) &&
  !/(^|\/)(node_modules|vendor|testdata|fixtures)\//.test(path);
