import type { Listing } from "./listing.js";
import type { TestRun } from "./test-run.js";

/** A stack. Globs and paths are relative to the project's root, and globs match dotfiles. */
export interface Profile {
  readonly id: string;
  /** A few lines for an agent's prompt: how tests are written, named and run here, and how to add a dependency. */
  readonly conventions: string;
  /** The files of a new project, path to text. Empty where the stack cannot start from nothing. */
  readonly scaffold: Readonly<Record<string, string>>;
  /** Tests, with their helpers, snapshots and fixtures. */
  readonly testFiles: readonly string[];
  /** Configuration and hooks of the runner, the package manager, linters and type checkers. */
  readonly configFiles: readonly string[];
  /** Files that declare dependencies. */
  readonly manifests: readonly string[];
  readonly lockfiles: readonly string[];
  /** Other files that an install reads, so that a change to one calls for another. */
  readonly installInputs?: readonly string[];
  /** Patterns in .gitignore syntax for what holds installed dependencies: kept between uses, and never committed. */
  readonly dependencyFolders: readonly string[];
  /** Where installed programs are. Gates and probed apps find them first on their PATH. */
  readonly programFolders?: readonly string[];
  /** Patterns in .gitignore syntax for what running the stack leaves behind: never committed, and not kept. */
  readonly leftovers: readonly string[];
  /** Folders under the user's home, besides `.cache`, that the stack's tools write to. In the sandbox, each is Brunch's own. */
  readonly caches: readonly string[];
  /** Files under the home that say where packages come from. In the sandbox, only set-up gets the credentials in them. */
  readonly registrySettings?: readonly string[];
  /** Files under the home that only set-up gets at all. */
  readonly registryCredentials?: readonly string[];
  /** The settings of a runner that downloads as it goes. Only agents get them without their credentials. */
  readonly runnerSettings?: readonly string[];
  /** Variables that the stack's tools need. A trailing `*` matches any ending. */
  readonly passEnv: readonly string[];
  /** More variables, for installs only: registries and their credentials. */
  readonly installEnv: readonly string[];
  readonly toolchain: Toolchain;
}

/** The part of a profile that depends on what a repository holds. Every function is pure. */
export interface Toolchain {
  /** What installs the project's dependencies; nothing when it has none. It changes no tracked file. */
  readonly setup: (context: ProjectContext) => readonly Invocation[];
  /** The variables that hold the stack's tools to their caches in the sandbox, each to a folder under the home. */
  readonly cacheVariables?: (context: ProjectContext) => Readonly<Record<string, string>>;
  /** What writes a lockfile that agrees with the manifests; nothing where the stack has no lockfile. */
  readonly relock: (context: ProjectContext) => readonly Invocation[];
  /** What makes again the code that set-up generates from the project's own files, without installing. */
  readonly regenerate?: (context: ProjectContext) => readonly Invocation[];
  /** What writes down the variables that the project's own scripts get, which its tests then get too. */
  readonly scriptEnvironment?: (context: ProjectContext, request: ScriptRequest) => Invocation;
  /** The project's own lint and type checks. */
  readonly gates: (context: ProjectContext) => readonly Gate[];
  /** What builds the project, where its tests need that. */
  readonly build: (context: ProjectContext) => readonly BuildCommand[];
  /** What runs the given test files (paths from the repository root), or the whole suite. */
  readonly tests: (
    context: ProjectContext,
    selection: readonly string[] | "all",
    scratch: string,
  ) => readonly TestInvocation[];
  /** The project's own test command, with nothing added. It must agree with the report, and pass on what is delivered. */
  readonly testCommand?: (context: ProjectContext) => readonly Invocation[];
  /** What a person would type to run one target, where that is not what `tests` gives less its reporter. */
  readonly targetCommand?: (context: ProjectContext, target: string) => Invocation;
  /** Why this path can never be a target here, such as a name that the runner cannot load. */
  readonly targetProblem: (context: ProjectContext, target: string) => string | undefined;
  /** Where a new test goes, from the repository root, by the folders and names of the tests that are there. */
  readonly targetFor: (context: ProjectContext, test: NewTest) => string;
  /** Set-up files and preloads, under any name, that the runner's configuration names. They are frozen. */
  readonly hookFiles?: (context: ProjectContext) => readonly string[];
  /** Where a stack keeps tests inside source files, which cannot be frozen: the text of those in this file. */
  readonly embeddedTests?: { readonly inFile: (path: string) => boolean; readonly of: (text: string) => string[] };
  /**
   * Splits a manifest's text into what any slice may change and what decides how tests and gates run.
   * `called` names those of its scripts that a gate runs.
   */
  readonly readManifest: (path: string, text: string, called?: readonly string[]) => Manifest | undefined;
}

/** A test that is yet to be written. */
export interface NewTest {
  /** The id of its slice or epic, such as "parse-dates". */
  readonly name: string;
  readonly kind: "unit-test" | "integration-test";
  /** The paths that the work under test writes, from the repository root. They may not exist yet. */
  readonly near: readonly string[];
}

/** A profile at work in one folder of a repository. */
export interface Project {
  /** From the repository root; "" for the root itself. */
  readonly root: string;
  readonly profile: Profile;
}

/** Where a project is checked out, and what the checkout holds. */
export interface ProjectContext {
  /** The absolute, real path of the checkout. */
  readonly checkout: string;
  /** The project's root within it. */
  readonly root: string;
  /** The whole repository, with paths from its root. */
  readonly listing: Listing;
}

/** Stands for the path of a checkout where there is none, as when a command is only shown or named. */
export const PLACEHOLDER_CHECKOUT = "/WORKTREE";

/** A command to run, with no shell. */
export interface Invocation {
  readonly argv: readonly string[];
  /** From the repository root. */
  readonly cwd: string;
  readonly env?: Readonly<Record<string, string>>;
  /** It downloads as it goes, so it gets the machine's network, and the registry's settings but for credentials. */
  readonly online?: boolean;
  /** It is a part of this package script, and gets that script's variables. */
  readonly script?: { readonly folder: string; readonly name: string } | undefined;
}

/** A check that a commit must pass besides its tests. */
export interface Gate extends Invocation {
  readonly name: string;
  /**
   * `settings`: `brunch.yaml` lists it. `declared`: a frozen script or CI file does, so it ends when that drops it.
   * With neither it is inferred from files that may not be frozen, and stays once it has been found.
   */
  readonly origin?: "settings" | "declared";
  /** The CI file that declares it. While that is unchanged the gate stays, whatever becomes of its program. */
  readonly declaredIn?: string;
  /** It is slow, and is run only on what is delivered. */
  readonly last?: boolean;
  /** The project never runs it, so where it already fails, the project's tests are not written to pass it. */
  readonly uninvited?: boolean;
}

/** A command that tests need to have been run. */
export interface BuildCommand extends Invocation {
  /** It is also a gate, which judges its failure. */
  readonly mayFail?: boolean;
  /** It only clears what another commit left, so nobody who works in one folder needs it. */
  readonly onlyForChecks?: boolean;
}

/** Whose variables are wanted: a script's, or else those of the tests that run in `cwd`. */
export interface ScriptRequest extends Pick<Invocation, "cwd" | "script"> {
  /** The absolute path at which to write them, as `env -0` does. */
  readonly file: string;
}

/** A command that runs tests, and how to read what it reports. */
export interface TestInvocation extends Invocation {
  /** Files to write first, such as a reporter: absolute paths inside the scratch folder, to their text. */
  readonly files?: Readonly<Record<string, string>>;
  /** The absolute path, inside the scratch folder, of the report. Absent where the report is the output. */
  readonly report?: string;
  /** The absolute path, inside the scratch folder, of a folder for any number of reports. It is made empty first. */
  readonly reports?: string;
  readonly read: (ended: RunnerOutput) => TestRun;
}

/** What a runner left. `report` is undefined when it wrote none. */
export interface RunnerOutput {
  readonly exitCode: number | null;
  readonly stdout: string;
  readonly stderr: string;
  readonly report: string | undefined;
  /** The text of each file at any depth in the folder `reports`, by its path there. */
  readonly reports?: ReadonlyMap<string, string>;
}

/** What a manifest says, as far as the audit cares. */
export interface Manifest {
  /** Dependency name to its version or source. */
  readonly dependencies: Readonly<Record<string, string>>;
  /** Each setting that decides how tests and gates run, such as "scripts.test", to its value as canonical text. */
  readonly guarded: Readonly<Record<string, string>>;
  /** Everything that is not guarded, as canonical text. */
  readonly rest: string;
}
