import { quoteForShell } from "@brunchkit/documents/internal/shell";
import { asTyped, placeIn, REPORTS } from "@brunchkit/project/internal";
import type { Settings } from "@brunchkit/run-state/internal";
import { secretsOf } from "@brunchkit/sandbox/internal/secrets";
import type { Listing } from "@brunchkit/toolchain-profiles";
import {
  findGates,
  findStagedChecks,
  type Invocation,
  PLACEHOLDER_CHECKOUT,
  type Project,
  type StagedCheck,
} from "@brunchkit/toolchain-profiles/internal";
import { programFolders, projectOf } from "@brunchkit/verifier/internal";

/** What an agent would type to check its work as Brunch will. Each is a line for a shell at the repository's root. */
export interface AgentCommands {
  /** Sets what `env.set` gives to Brunch's own commands. An agent's own process does not get that. */
  readonly variables: string | undefined;
  readonly builds: readonly string[];
  readonly targets: readonly string[];
  readonly checks: readonly string[];
  /** Those that are run only on what is delivered. */
  readonly last: readonly string[];
}

/** The commands of the tree that an agent is given. */
export function agentCommands(
  listing: Listing,
  { projects, settings, targets }: { projects: readonly Project[]; settings: Settings; targets: readonly string[] },
): AgentCommands {
  const builds = settings.build
    ? [{ argv: settings.build, cwd: "" }]
    : projects
        .flatMap((project) => project.profile.toolchain.build(placeIn(project, listing)))
        .filter(({ onlyForChecks }) => !onlyForChecks);
  // A target may be yet to be written.
  const withTargets = { ...listing, files: [...new Set([...listing.files, ...targets])] };
  const runs = targets.flatMap((target) => {
    const project = projectOf(projects, target);
    if (!project) return [];
    const { targetCommand, tests } = project.profile.toolchain;
    const place = placeIn(project, withTargets);
    return targetCommand
      ? [lineOf(targetCommand(place, target), true)]
      : tests(place, [target], REPORTS).map((each) => lineOf(each));
  });
  const { gates } = findGates({ checkout: PLACEHOLDER_CHECKOUT, listing }, projects, settings);
  // brunch.yaml need not be committed, so a value in it may be a secret.
  const variables = Object.entries(settings.env.set).map(([name, value]) =>
    quoteForShell(`${name}=${secretsOf({ [name]: value }).length > 0 ? "[not shown]" : value}`),
  );
  return {
    variables: variables.length > 0 ? `export ${variables.join(" ")}` : undefined,
    builds: builds.map((command) => lineOf(command)),
    targets: [...new Set(runs)],
    checks: [
      ...gates.filter(({ last }) => !last).map((gate) => gateLine(gate, projects)),
      ...findStagedChecks(listing, { projects, settings }).map((check) => stagedLine(check, projects)),
    ].filter((line, index, all) => all.indexOf(line) === index),
    last: gates.filter(({ last }) => last).map((gate) => gateLine(gate, projects)),
  };
}

/** Programs that no project installs, and those that are named by a path. */
const ON_ANY_PATH = /^(npm|npx|pnpm|yarn|bun|deno|node|go|cargo|mvn|gradle|dotnet|\S*\/\S*)( |$)/;

/** A gate finds the project's installed programs on its PATH, and an agent's shell does not. */
function gateLine(gate: Invocation, projects: readonly Project[]): string {
  const folders = ON_ANY_PATH.test(lineOf({ ...gate, cwd: "" })) ? [] : programFolders(projects, gate.cwd);
  const path = folders.map((folder) => `"$PWD"/${quoteForShell(folder)}:`).join("");
  return `${path && `export PATH=${path}"$PATH"; `}${lineOf(gate)}`;
}

/** A hook looks at what is staged, and a formatter is given files. What either would rewrite must be rewritten already. */
function stagedLine({ script, typed = script.trim(), concerns }: StagedCheck, projects: readonly Project[]): string {
  const line = concerns ? typed : `git add -A && sh -ec ${quoteForShell(typed)}`;
  return gateLine({ argv: ["sh", "-c", line], cwd: "" }, projects);
}

function lineOf(command: Invocation, withVariables = false): string {
  const words = asTyped(command).map((word) => word.replace("{report}", "/tmp/report"));
  const isScript = /^(ba)?sh$/.test(words[0] ?? "") && /^-e?c$/.test(words[1] ?? "") && words.length === 3;
  const variables = Object.entries(withVariables ? (command.env ?? {}) : {}).map(
    ([name, value]) => `${name}=${quoteForShell(value)}`,
  );
  const line = isScript
    ? (words[2] ?? "").replaceAll("\n", "\n  ")
    : [...variables, ...words.map(quoteForShell)].join(" ");
  return command.cwd === "" ? line : `cd ${quoteForShell(command.cwd)} && ${line}`;
}
