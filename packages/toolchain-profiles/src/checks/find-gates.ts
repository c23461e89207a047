import type { Listing } from "../listing.js";
import type { Gate, Invocation, ProjectContext, Project } from "../profile.js";
import { unwrapped } from "../shell.js";
import { ciGates } from "./ci/ci-gates.js";
import { gravest } from "./command-kind.js";
import { allSteps, areSafe, invocationOf, matters, type ShellStep, stepsOf } from "./steps.js";

/** What `brunch.yaml` says of a repository's checks. What it leaves out is detected. */
export interface CheckSettings {
  /** They replace all that are detected. */
  readonly gates?: readonly ListedGate[] | undefined;
  /** They are run as well. */
  readonly extraGates?: readonly ListedGate[] | undefined;
  /** The project's own test command, or false for none. */
  readonly test?: readonly string[] | false | undefined;
}

interface ListedGate {
  readonly name: string;
  readonly run: readonly string[];
}

/** A gate, and what its commands are. */
export interface FoundGate extends Gate {
  /** It is the project's own test command. */
  readonly isTestCommand: boolean;
  /** It runs tests, which the report judges one by one. */
  readonly runsTests: boolean;
  /** It builds, and so may fetch. Any other has only a loopback of its own. */
  readonly builds: boolean;
  /** The commands of its chain, each of which can be judged by itself. None if it is no chain. */
  readonly parts: readonly (Invocation & { readonly name: string; readonly runsTests: boolean })[];
}

/** A commit's gates in the order in which they run, and a phrase for each check that cannot be run here. */
export interface FoundGates {
  readonly gates: readonly FoundGate[];
  readonly leftOut: readonly string[];
}

/** Finds every check of a commit: its projects' own, what CI runs besides, and the test commands. */
export function findGates(
  { checkout, listing }: Omit<ProjectContext, "root">,
  projects: readonly Project[],
  settings: CheckSettings,
): FoundGates {
  const ofProjects = (ask: (project: Project, context: ProjectContext) => readonly Gate[]): Gate[] =>
    projects.flatMap((project) =>
      ask(project, { checkout, listing, root: project.root }).map((gate) => ({
        ...gate,
        name: project.root ? `${gate.name} (${project.root})` : gate.name,
      })),
    );
  const asGate = ({ name, run }: ListedGate): Gate => ({ name, argv: run, cwd: "", origin: "settings" });
  const own = [
    ...(settings.gates?.map(asGate) ?? ofProjects(({ profile }, context) => profile.toolchain.gates(context))),
    ...(settings.extraGates ?? []).map(asGate),
  ];
  const testCommands =
    settings.test === undefined
      ? ofProjects(({ profile }, context) => (profile.toolchain.testCommand?.(context) ?? []).map(asTestGate))
      : settings.test === false
        ? []
        : [{ ...asTestGate({ argv: settings.test, cwd: "" }), origin: "settings" as const }];

  const steps = (gate: Gate): ShellStep[] => stepsOf(listing, gate);
  const isSafe = (gate: Gate): boolean => gate.origin === "settings" || areSafe(steps(gate));
  const tests = testCommands.filter(isSafe);
  const covered = [...own, ...tests].flatMap(steps).filter(({ filtered }) => !filtered);
  const ci = settings.gates ? { gates: [], leftOut: [] } : ciGates(listing, covered);

  const found = [...own, ...ci.gates, ...tests].map((gate) => described(listing, gate, tests.includes(gate)));
  // One that mends the source would hide from the later ones what it mended.
  const mends = (gate: Gate): boolean => allSteps(steps(gate)).some(({ kind }) => kind === "rewrite");
  const unsafe = testCommands.filter((gate) => !isSafe(gate));
  return {
    gates: withDistinctNames([...found.filter((gate) => !mends(gate)), ...found.filter(mends)]),
    leftOut: [...unsafe.map(({ name }) => `${name}: it also publishes, or does not end`), ...ci.leftOut],
  };
}

function asTestGate(command: Invocation): Gate {
  const words = unwrapped(command.argv).filter((word) => word !== "--silent");
  const name = words.join(" ").replace(/\S*\/(?=\.venv\/|node_modules\/)/g, "");
  return { ...command, name: command.cwd ? `${name} in ${command.cwd}` : name, origin: "declared", last: true };
}

function described(listing: Listing, gate: Gate, isTestCommand: boolean): FoundGate {
  const steps = stepsOf(listing, gate).filter(matters);
  const kind = gravest(steps.map((step) => step.kind));
  const hasRunner = steps.some((step) => step.kind === "tests");
  // In a test command with no known runner, any unknown program may be the runner.
  const mayTest = (step: ShellStep): boolean =>
    step.kind === "tests" || (isTestCommand && !hasRunner && step.kind === "unknown");
  return {
    ...gate,
    isTestCommand,
    runsTests: isTestCommand || hasRunner,
    builds: kind === "build" || /^build\b/.test(gate.name),
    parts: (steps.length > 1 ? steps : []).map((step) => ({
      ...invocationOf(step),
      env: gate.env ?? {},
      ...(gate.online && { online: true }),
      runsTests: mayTest(step),
      name: step.cwd === gate.cwd ? step.text : `${step.text} in ${step.cwd}`,
    })),
  };
}

/** Gates are told apart by name from one commit to the next. */
function withDistinctNames(gates: readonly FoundGate[]): FoundGate[] {
  const counts = new Map<string, number>();
  return gates.map((gate) => {
    const count = (counts.get(gate.name) ?? 0) + 1;
    counts.set(gate.name, count);
    return count === 1 ? gate : { ...gate, name: `${gate.name} #${count}` };
  });
}
