import { pathProblem } from "@brunchkit/plan-contract";
import { firstLine, someOf } from "@brunchkit/run-state/internal";
import { type Invocation, PLACEHOLDER_CHECKOUT } from "@brunchkit/toolchain-profiles/internal";
import { onOneLine } from "../settings/write-settings.js";
import { placeIn } from "../stack/stack.js";
import type { Detected } from "./detect.js";
import { OTHER_SETTINGS } from "./other-settings.js";
import { commented, type Section } from "./section.js";

/** The text of a `brunch.yaml` that changes nothing until a line of it is uncommented. */
export function settingsText(detected: Detected): string {
  const sections: Section[] = [
    { about: INTRODUCTION, examples: [] },
    ...(detected.warnings.length > 0 ? [{ about: ["Needs a look:", ...listed(detected.warnings)], examples: [] }] : []),
    projectsSection(detected),
    commandSection(detected, "setup", "Installs dependencies, and runs again when a manifest or a lockfile changes."),
    commandSection(detected, "build", "Runs before each check."),
    gatesSection(detected),
    copySection(detected),
    ...OTHER_SETTINGS,
  ];
  return `${sections.map(commented).join("\n\n")}\n`;
}

const INTRODUCTION = [
  "Brunch's settings. Every key is optional, and one that is commented out changes nothing.",
  'Each run detects afresh whatever is not set. To set a key, take the "# " from its lines.',
  'A command is a list of words, run at the root with no shell. For a shell, write [sh, -c, "…"].',
];

/** A longer list is no help to read, and could take the file past the size that Brunch accepts. */
const MOST = 40;

const listed = (items: readonly string[]): string[] =>
  [...items.slice(0, MOST), ...(items.length > MOST ? [`and ${items.length - MOST} more`] : [])].map(
    (item) => `  ${item.slice(0, 1000)}`,
  );

function projectsSection({ projects, undecided, commands }: Detected): Section {
  const entry = (root: string, profile: string): string => `- { root: ${onOneLine(root || ".")}, profile: ${profile} }`;
  // `projects` refuses a root with such things as a backslash in its name.
  const canBeListed = ({ root }: { root: string }): boolean => pathProblem(root || ".") === undefined;
  const known = projects
    .filter(canBeListed)
    .slice(0, MOST)
    .map(({ root, profile }) => `  ${entry(root, profile)}`);
  // These stay comments when the list is uncommented, so that nothing is chosen for the user.
  const choices = undecided
    .filter(canBeListed)
    .flatMap(({ root, candidates }) => candidates.map((id) => `  # ${entry(root, id)}`))
    .slice(0, MOST);
  const about = [
    "The test stack of each folder. A target belongs to the nearest root.",
    ...orNone(projects.map(({ root, profile, evidence }) => `${profile}${within(root)}: ${evidence}`)),
    ...(projects.length > 0 ? ["Their tests run as:", ...listed(linesOf(commands, /^tests$/))] : []),
    ...(projects.some(({ root }) => root !== "")
      ? ["Unless they are listed, a run takes only those that hold its plan's targets."]
      : []),
    ...(choices.length > 0
      ? ["The entries with a second # are yours to decide: uncomment at most one for each folder."]
      : []),
  ];
  const entries = [...known, ...choices];
  if (entries.length > 0) return { about, examples: ["projects:", ...entries] };
  return { about: [...about, "An example:"], examples: ["projects:", `  ${entry("services/api", "pytest")}`] };
}

function commandSection({ stack, commands }: Detected, key: "setup" | "build", purpose: string): Section {
  const own = stack.projects.flatMap((project) => project.profile.toolchain[key](placeIn(project, stack.listing)));
  const lines = linesOf(commands, new RegExp(`^${key}$`));
  const [first] = own;
  if (first && lines.length === 1 && own.every(canBeWritten)) {
    return {
      about: [purpose, "This is what is detected.", ...variablesOf(own)],
      examples: [`${key}: ${onOneLine(first.argv)}`],
    };
  }
  const instead =
    own.length > 0 ? "One command of your own would replace all that, as in this example:" : "An example:";
  return { about: [purpose, ...orNone(lines), instead], examples: [`${key}: [./scripts/${key}.sh]`] };
}

function gatesSection({ stack, commands }: Detected): Section {
  const gates = stack.gates.filter(({ isTestCommand }) => !isTestCommand);
  const purpose = "Each gate must exit 0, and [] means none. A list here replaces all that are detected.";
  const entry = (name: string, argv: readonly string[]): string =>
    `  - { name: ${onOneLine(name)}, run: ${onOneLine(argv)} }`;
  if (gates.length > 0 && gates.length <= MOST && gates.every(canBeWritten)) {
    return {
      about: [purpose, "This is what is detected.", ...variablesOf(gates)],
      examples: ["gates:", ...gates.map(({ name, argv }) => entry(name, argv))],
    };
  }
  return {
    about: [purpose, ...orNone(linesOf(commands, /^gate /)), "An example:"],
    examples: ["gates:", entry("lint", ["./scripts/lint.sh"])],
  };
}

function copySection({ copy }: Detected): Section {
  const purpose = "Under `copy`, list the ignored files that each worktree needs. They are never committed.";
  // There is no example, since `copy` refuses a file that is not there.
  if (copy.length === 0) return { about: [purpose, "No ignored environment file was found."], examples: [] };
  const found =
    copy.length > MOST ? `These are the first ${MOST} of ${copy.length} that git ignores.` : "Git ignores these.";
  return {
    about: [purpose, `${found} Agents can read what is copied, so keep only what the tests need, and no real secret.`],
    examples: ["copy:", ...copy.slice(0, MOST).map((file) => `  - ${onOneLine(file)}`)],
  };
}

/** A setting runs at the root, and has neither a profile's wrapping script nor the worktree's path. */
const canBeWritten = ({ argv, cwd, env }: Invocation): boolean =>
  cwd === "" && env?.["BRUNCH_WRAPPER"] === undefined && !argv.some((word) => word.includes(PLACEHOLDER_CHECKOUT));

function variablesOf(invocations: readonly Invocation[]): string[] {
  const set = new Set(
    invocations.flatMap(({ env = {} }) => Object.entries(env).map(([name, value]) => `${name}=${value}`)),
  );
  return set.size === 0 ? [] : [`Once uncommented, it is no longer given ${someOf([...set], MOST)}.`];
}

const linesOf = (commands: Detected["commands"], purposes: RegExp): string[] =>
  commands
    .filter(({ purpose }) => purposes.test(purpose))
    .map(({ argv, cwd }) => `${firstLine(argv.map(shown).join(" "))}${cwd && ` (in ${cwd})`}`);

const shown = (word: string): string => (/\s/.test(word) ? `'${word}'` : word);

const orNone = (lines: readonly string[]): string[] =>
  lines.length > 0 ? ["Detected:", ...listed(lines)] : ["None is detected."];

const within = (root: string): string => root && ` in ${root}`;
