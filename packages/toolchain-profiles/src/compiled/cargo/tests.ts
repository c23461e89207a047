import type { ProjectContext, TestInvocation } from "../../profile.js";
import { PROGRAMS } from "../../programs.inlined.js";
import { absolute, join } from "../../repo-path.js";
import { scratchName } from "../../scratch-folder.js";
import { assigned, quoted, wrapped } from "../../shell.js";
import { PART_FUNCTION, unbuiltTarget } from "../script-report.js";
import { CARGO_ENV, lockFlags } from "./commands.js";
import { type Crate, hostOf, type TestBinary } from "./crate.js";
import { readCargoReport } from "./report.js";
import { homeOf } from "./targets.js";
import { type CargoWorkspace, workspacesOf } from "./workspaces.js";

const PREAMBLE = [PART_FUNCTION, PROGRAMS.cargoParse, PROGRAMS.cargoTest].join("\n");

/** One script for each workspace. */
export function tests(
  context: ProjectContext,
  selection: readonly string[] | "all",
  scratch: string,
): TestInvocation[] {
  const workspaces = workspacesOf(context);
  const runs = workspaces.flatMap((workspace) => {
    if (workspace.awaits !== undefined) return selection === "all" ? [unfinished(workspace, workspace.awaits)] : [];
    const lines = selection === "all" ? wholeSuite(workspace) : chosen(workspace, selection);
    if (lines.length === 0) return [];
    const name = scratchName(scratch, "cargo-test", [workspace.folder, lines]);
    const script = `${name}.sh`;
    const report = `${name}.txt`;
    const argv = ["cargo", "test", ...lockFlags(workspace)];
    const settings = assigned({ report, checkout: context.checkout });
    const invocation: TestInvocation = {
      // A large workspace's script would not fit in a variable.
      ...wrapped(`. ${quoted(script)}`, { argv, cwd: workspace.folder, env: CARGO_ENV }),
      files: { [script]: [settings, PREAMBLE, ...lines, "part end", "exit $status", ""].join("\n") },
      report,
      read: (ended) => readCargoReport(ended, context, workspace),
    };
    return [invocation];
  });
  if (selection === "all") return runs;

  const built = workspaces.flatMap(({ awaits, crates }) => (awaits === undefined ? crates : []));
  const unbuilt = [...new Set(selection)].flatMap((file) => {
    const home = homeOf(file);
    if (home === undefined || !context.listing.files.includes(file)) return [];
    if (hostOf(built, file)) return [];
    if (built.some(({ folder, binaries }) => folder === home || binaries.some((each) => each.file === file))) return [];
    const output = `${scratchName(scratch, "rustc", file)}.rmeta`;
    const script = `${PROGRAMS.cargoParse}parse "$2" 2021 ${quoted(output)}`;
    const parse = wrapped(script, {
      argv: ["rustc", absolute(context.checkout, file)],
      cwd: context.root,
      env: CARGO_ENV,
    });
    const reason = `${join(home, "Cargo.toml")} is not there, or is not a member of a workspace that cargo can load.`;
    return [unbuiltTarget(context, { file, reason, parse })];
  });
  return [...runs, ...unbuilt];
}

const runLine = (file: string, flags: readonly string[]): string => `run ${quoted(file)} "$@" ${quoted(...flags)}`;

/** Cargo runs no test unless all of them compile. When one does not, each binary is built and run by itself. */
function wholeSuite(workspace: CargoWorkspace): string[] {
  const oneByOne = workspace.crates.flatMap((crate) =>
    crate.binaries.flatMap((binary) => [
      ...(binary.tested ? [alone(workspace, crate, binary)] : []),
      // The suite builds each example, and runs none.
      ...(binary.kind === "example" && !binary.tested ? [`${alone(workspace, crate, binary)} --no-run`] : []),
      ...(binary.doctests ? [runLine(binary.file, [`--package=${crate.name}`, "--doc"])] : []),
    ]),
  );
  const all = runLine("", workspace.selector);
  return [`if ${all} --no-run; then ${all}; else :`, ...oneByOne, "fi"];
}

/** `--test NAME` would run a binary that `cargo test` leaves out, so such a file is not asked for. */
const chosen = (workspace: CargoWorkspace, files: readonly string[]): string[] =>
  workspace.crates.flatMap((crate) =>
    crate.binaries
      .filter(({ kind, tested, harness }) => kind === "test" && tested && harness)
      .flatMap((binary) => {
        const modules = files.filter((file) => hostOf([crate], file) === binary);
        return files.includes(binary.file) || modules.length > 0 ? [alone(workspace, crate, binary, modules)] : [];
      }),
  );

function alone(workspace: CargoWorkspace, crate: Crate, binary: TestBinary, modules: readonly string[] = []): string {
  const run = runLine(binary.file, flagsFor(workspace, crate, binary));
  const parses = [binary.file, ...modules].map((file) => `syntax ${quoted(file, crate.edition)};`);
  return binary.kind === "test" ? `${run} || { ${parses.join(" ")} }` : run;
}

function flagsFor({ crates, selector }: CargoWorkspace, crate: Crate, { kind, name }: TestBinary): string[] {
  const namesakes = crates
    .flatMap(({ binaries }) => binaries)
    .filter((each) => each.kind === kind && each.name === name);
  // The same members give the same features, and so the same build of each dependency, as in the whole suite.
  const members = kind !== "lib" && namesakes.length === 1 ? selector : [`--package=${crate.name}`];
  return [...members, kind === "lib" ? "--lib" : `--${kind}=${name}`];
}

function unfinished({ folder }: CargoWorkspace, awaits: string): TestInvocation {
  const message = `${awaits} is a member of the workspace, and has no Cargo.toml.`;
  const faults = [{ file: join(folder, "Cargo.toml"), kind: "load", message } as const];
  return { argv: ["true"], cwd: folder, read: () => ({ complete: true, exitedClean: false, tests: [], faults }) };
}
