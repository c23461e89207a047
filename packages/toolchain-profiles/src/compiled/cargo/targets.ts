import type { Invocation, NewTest, ProjectContext } from "../../profile.js";
import { freePath } from "../../recipe/new-test.js";
import { baseName, folderOf, isInside, join } from "../../repo-path.js";
import { hostOf, type TestBinary } from "./crate.js";
import { workspacesOf } from "./workspaces.js";

/** The folder of the crate that would discover a test file at this path. */
export function homeOf(file: string): string | undefined {
  const match = /^(?:(.*)\/)?tests\/[^./][^/]*(?:\/main)?\.rs$/.exec(file);
  return match ? (match[1] ?? "") : undefined;
}

/** Why a plain `cargo test` could never run this path as a file of tests. Its crate may be yet to come. */
export function targetProblem(context: ProjectContext, target: string): string | undefined {
  const file = join(target);
  if (!isInside(context.root, file)) return `${target} is outside the project in ${context.root}.`;
  const crates = workspacesOf(context).flatMap((workspace) => workspace.crates);
  const binary = crates.flatMap(({ binaries }) => binaries).find((each) => each.kind === "test" && each.file === file);
  const runner = binary ?? (file.endsWith(".rs") ? hostOf(crates, file) : undefined);
  if (runner) return settingProblem(runner);

  const home = homeOf(file);
  if (home === undefined || crates.some(({ folder }) => isInside(join(folder, "src"), file)))
    return `${target} is not a .rs file directly inside a crate's tests folder. Name one, such as tests/parse_dates.rs.`;
  if (/[^\p{L}\p{N}_-]/u.test(baseName(file).slice(0, -".rs".length)))
    return `Rust cannot name a test binary after ${target}. Use only letters, digits, "_" and "-" before ".rs".`;
  const isVirtual = workspacesOf(context).some(({ folder }) => folder === home) && crates.length > 0;
  if (!isVirtual || crates.some(({ folder }) => folder === home)) return undefined;
  const example = join(crates[0]?.folder ?? "", "tests", baseName(file));
  return `${target} is in no crate: ${join(home, "Cargo.toml")} is only a workspace. Put it in a member, as ${example}.`;
}

/** Run in its crate, where no other member can have a test of that name. */
export function targetCommand(context: ProjectContext, target: string): Invocation {
  const crates = workspacesOf(context).flatMap((workspace) => workspace.crates);
  const host = hostOf(crates, target);
  const crate = crates.find(({ binaries }) => binaries.some(({ file }) => file === (host?.file ?? target)));
  const stem = baseName(target.replace(/(\/main|\/mod)?\.rs$/, ""));
  const name = crate?.binaries.find(({ file }) => file === (host?.file ?? target))?.name ?? stem;
  return {
    argv: ["cargo", "test", "--test", name, ...(host ? [`${stem}::`] : [])],
    cwd: crate?.folder ?? homeOf(target) ?? context.root,
  };
}

function settingProblem({ file, tested, harness, lacks }: TestBinary): string | undefined {
  if (!harness) return `${file} has harness = false, so cargo cannot say which of its tests ran. Name another file.`;
  if (!tested) return `${file} has test = false, so \`cargo test\` leaves it out. Name another file.`;
  if (lacks.length === 0) return undefined;
  return `${file} requires ${lacks.join(", ")}, and tests run with default features only. Name another file.`;
}

/** A new test goes in the crate that the work writes, and is named as most of the project's tests are. */
export function targetFor(context: ProjectContext, { name, near }: NewTest): string {
  const crates = workspacesOf(context).flatMap((workspace) => workspace.crates);
  const written = near.map((path) => join(path)).filter((path) => isInside(context.root, path));
  const owner = (path: string): string | undefined =>
    crates
      .map(({ folder }) => folder)
      .sort()
      .findLast((folder) => isInside(folder, path));
  const newCrates = written
    .filter((path) => baseName(path) === "Cargo.toml" && !context.listing.files.includes(path))
    .map(folderOf);
  const homes = written
    .filter((path) => !/Cargo\.(toml|lock)$/.test(path))
    .map((path) => {
      const above = /^(.*?)\/src(\/|$)/.exec(path)?.[1];
      // In a workspace, a folder that no member holds is a member to come.
      return above ?? owner(path) ?? (baseName(path).includes(".") ? undefined : path);
    });
  const home = newCrates[0] ?? homes.find((each) => each !== undefined) ?? crates[0]?.folder ?? context.root;

  const names = crates.flatMap(({ binaries }) => binaries.flatMap((each) => (each.kind === "test" ? each.name : [])));
  const count = (pattern: RegExp): number => names.filter((each) => pattern.test(each)).length;
  const usual = (word: string, pattern: string): string[] =>
    count(new RegExp(pattern)) * 2 > names.length ? [word] : [];
  const before = usual("test", "^test[-_]");
  const after = ["test", "tests"].flatMap((word) => usual(word, `[-_]${word}$`));
  const joint = count(/-/) > count(/_/) ? "-" : "_";
  // Where cargo finds no file by itself, a new test is a module of the binary that is there.
  const crate = crates.find(({ folder, autotests }) => folder === home && !autotests);
  const host = crate?.binaries.find(({ kind }) => kind === "test");
  if (host) return freePath(context.listing, name, (words) => join(host.file, "..", `${words.join("_")}.rs`));
  return freePath(context.listing, name, (words) =>
    join(home, "tests", `${[...before, ...words, ...after].join(joint)}.rs`),
  );
}
