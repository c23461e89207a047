import { tableAt } from "../../parsed-data.js";
import type { BuildCommand, Gate, Invocation, ProjectContext } from "../../profile.js";
import { PROGRAMS } from "../../programs.inlined.js";
import { join, relative, upwards } from "../../repo-path.js";
import { wrapped } from "../../shell.js";
import { type CargoWorkspace, workspacesOf } from "./workspaces.js";

/** What every cargo command gets, over the user's own settings. */
export const CARGO_ENV = {
  // Without this, a rust-toolchain file makes rustup download what it names.
  RUSTUP_AUTO_INSTALL: "0",
  // A folder that worktrees shared would let one run what another built.
  CARGO_TARGET_DIR: "target",
  CARGO_BUILD_BUILD_DIR: "target",
  // These three change the lines that tell one test binary's output from the next.
  CARGO_TERM_COLOR: "never",
  CARGO_TERM_QUIET: "false",
  CARGO_TERM_VERBOSE: "false",
};

/** The flag that keeps cargo from mending a committed lockfile, which would let a commit pass that does not build. */
export const lockFlags = ({ locked }: CargoWorkspace): string[] => (locked ? ["--locked"] : []);

const inWorkspace = ({ folder }: CargoWorkspace, argv: readonly string[]): Invocation => ({
  argv,
  cwd: folder,
  env: CARGO_ENV,
});

const usable = (context: ProjectContext): CargoWorkspace[] =>
  workspacesOf(context).filter(({ awaits }) => awaits === undefined);

/** Fetches every dependency. */
export const setup = (context: ProjectContext): Invocation[] =>
  usable(context).map((workspace) => inWorkspace(workspace, ["cargo", "fetch", ...lockFlags(workspace)]));

/** Brings each committed lockfile into line with the manifests, and moves no version that need not move. */
export const relock = (context: ProjectContext): Invocation[] =>
  workspacesOf(context)
    .filter(({ locked }) => locked)
    .map((workspace) => inWorkspace(workspace, ["cargo", "update", "--workspace"]));

/**
 * Drops all that was built from the repository's own code, and keeps what was built from its dependencies. Cargo goes
 * by the times of the files that it knows were read, and so misses a new file that a macro or a build script looks for.
 */
export const build = (context: ProjectContext): BuildCommand[] =>
  usable(context).map((workspace) => ({
    ...wrapped(PROGRAMS.cargoClean, inWorkspace(workspace, ["cargo", "clean", ...lockFlags(workspace)])),
    onlyForChecks: true,
  }));

/** Clippy and rustfmt, for the workspaces that configure them. Lints have the levels that the project gives them. */
export function gates(context: ProjectContext): Gate[] {
  const files = new Set(context.listing.files);
  const workspaces = workspacesOf(context);
  return workspaces.flatMap((workspace) => {
    const { folder, crates, selector, manifests } = workspace;
    const configures = (tool: string): boolean =>
      [folder, ...crates.map((crate) => crate.folder)]
        .flatMap(upwards)
        .some((each) => files.has(join(each, `${tool}.toml`)) || files.has(join(each, `.${tool}.toml`)));
    const setsLints = manifests.some(
      (toml) => "clippy" in tableAt(toml, "lints") || "clippy" in tableAt(toml, "workspace", "lints"),
    );
    const where = workspaces.length > 1 ? relative(context.root, folder) : "";
    const gate = (name: string, argv: readonly string[]): Gate => ({
      name: where === "" ? name : `${name} in ${where}`,
      ...inWorkspace(workspace, argv),
    });
    const clippy = ["--quiet", "--all-targets", "--keep-going", "--message-format=short", ...lockFlags(workspace)];
    const members = selector.map((flag) => (flag === "--workspace" ? "--all" : flag));
    return [
      ...(setsLints || configures("clippy") ? [gate("clippy", ["cargo", "clippy", ...selector, ...clippy])] : []),
      ...(configures("rustfmt") ? [gate("rustfmt", ["cargo", "fmt", ...members, "--check"])] : []),
    ];
  });
}

/** `cargo test` as people run it. */
export const testCommand = (context: ProjectContext): Invocation[] =>
  usable(context).map((workspace) => inWorkspace(workspace, ["cargo", "test", ...workspace.selector]));
