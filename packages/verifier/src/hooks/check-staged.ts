import path from "node:path";
import { changesBetween, type GitError, type Repository } from "@brunchkit/git-workspace";
import { fields, orGitError, overlay, safePathIn, treeOfFiles, writeCommit } from "@brunchkit/git-workspace/internal";
import { findStagedChecks, type StagedCheck } from "@brunchkit/toolchain-profiles/internal";
import { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import { blameless, blaming, type Breakdown, type Subject } from "../breakdown.js";
import type { GateCheck } from "../checks/gates.js";
import { fileFinder, renamesBetween } from "../checks/judge-chain.js";
import type { Checked } from "../checks/test-runs.js";
import { type CommitView, projectsIn } from "../commit-view.js";
import type { WorktreePools } from "../worktrees/pools.js";
import { type ProjectWorktree, tailOf } from "../worktrees/project-worktree.js";
import type { InstalledHooks } from "./installed-hooks.js";
import { isClean, judgeStaged, type StagedRun } from "./judge-staged.js";
import { runHook, whatIsLacking } from "./run-hook.js";

/** A commit of which some files are staged: its `HEAD` has them as `from` does. */
interface Staging {
  readonly commit: string;
  readonly from: string;
  readonly files: readonly string[];
}

/** Nobody keeps a hook that takes longer, so one that does is waiting for something. */
const TIMEOUT_MS = 300_000;

/** Makes the function that runs `pre-commit` hooks and formatters on the files that a commit changes. */
export function createStagedChecker(
  pools: WorktreePools,
  installed: InstalledHooks,
): (subject: Subject) => Checked<GateCheck[]> {
  const { options } = pools;
  const { repository } = options;
  /** Checks that did not end without any change. They are not waited for again. */
  const endless = new Map<string, StagedRun>();

  const runAll = (
    checks: readonly StagedCheck[],
    staging: Staging,
  ): Effect.Effect<Map<string, StagedRun>, Breakdown | GitError, FileSystem> =>
    pools.withCheckWorktree({ commit: staging.commit }, (worktree) =>
      Effect.gen(function* () {
        yield* stage(repository, worktree, staging);
        const runs = new Map<string, StagedRun>();
        for (const check of checks) {
          const terms = { files: staging.files, timeoutMs: Math.min(TIMEOUT_MS, options.timeoutsMs.tests) };
          runs.set(check.name, endless.get(check.name) ?? (yield* runStaged(worktree, check, terms)));
        }
        return runs;
      }),
    );

  return ({ commit, reference }) =>
    Effect.gen(function* () {
      const views = [yield* pools.view(commit), yield* pools.view(reference)] as const;
      const [now, earlier] = views;
      if (now.tree === earlier.tree) return [];
      const { hooksPath } = installed;
      const checksOf = (view: CommitView): StagedCheck[] =>
        findStagedChecks(view.listing, { projects: projectsIn(options.projects, view), settings: options, hooksPath });
      const old = checksOf(earlier);
      const all = withKept(checksOf(now), old, views);
      if (all.length === 0) return [];

      // A file that only moves takes its old faults with it.
      const moved = new Set(renamesBetween(now, earlier).flat());
      const changes = (yield* changesBetween(repository, reference, commit)).filter((each) => !moved.has(each.path));
      const files = changes.map((each) => each.path);
      const written = changes.filter(({ after }) => after?.type === "file").map((each) => each.path);
      const checks = all.filter(({ concerns }) => !concerns || written.some(concerns));
      if (checks.length === 0) return [];

      const after = yield* blaming({ commit, reference }, runAll(checks, { commit, from: reference, files }), () =>
        pools.withCheckWorktree({ commit: reference, reinstall: true }, () => Effect.void),
      );
      const doubted = old.filter(({ name }) => after.has(name) && !isClean(after.get(name) as StagedRun));
      const before =
        doubted.length === 0
          ? new Map<string, StagedRun>()
          : yield* blameless(
              runAll(doubted, {
                commit: reference,
                from: yield* treeOfFiles(repository, new Map()),
                files: counterparts(written, earlier),
              }),
            );
      for (const [name, run] of before) if (run.broke) endless.set(name, run);

      const changesInstall = pools.installer.fingerprint(now) !== pools.installer.fingerprint(earlier);
      return checks.map(({ name, uninvited = false }): GateCheck => {
        const run = after.get(name) as StagedRun;
        const about = { name, isTestCommand: false, isGiven: false, unrunnable: run.broke || run.lacksSomething };
        if (isClean(run)) return { ...about, status: "passed", output: "" };
        const question = { before: before.get(name), after: run, uninvited, changesInstall };
        const verdict = judgeStaged({ ...question, fileOf: fileFinder(views, "") });
        if (verdict.status === "unverified" && about.unrunnable)
          return { ...about, ...verdict, output: whatIsLacking(run.output) };
        const patch = run.patch === "" ? "" : `It makes these changes, which the work must hold:\n${run.patch}`;
        return { ...about, ...verdict, output: [run.passed ? "" : tailOf(run.output), patch].join("\n").trim() };
      });
    });
}

/** A check does not end because a change has taken its program away, but only with a change to the file that declares it. */
function withKept(
  checks: readonly StagedCheck[],
  old: readonly StagedCheck[],
  [now, earlier]: readonly [CommitView, CommitView],
): StagedCheck[] {
  const isKept = ({ name, source }: StagedCheck): boolean =>
    !checks.some((check) => check.name === name) &&
    now.entries.get(source)?.object === earlier.entries.get(source)?.object;
  return [...checks, ...old.filter(isKept)];
}

/** The files as they were before the change. For one that is new, a neighbour of its kind shows whether a check works at all. */
function counterparts(files: readonly string[], { entries }: CommitView): string[] {
  const old = [...entries.values()].filter(({ type }) => type === "file").map((entry) => entry.path);
  const fresh = new Map(files.filter((file) => !entries.has(file)).map((file) => [path.extname(file), file]));
  const neighbours = [...fresh].flatMap(([ending, file]) => {
    const alike = old.filter((each) => path.extname(each) === ending);
    return alike.find((each) => path.dirname(each) === path.dirname(file)) ?? alike.slice(0, 1);
  });
  return [...new Set([...files.filter((file) => entries.has(file)), ...neighbours])];
}

/** A worktree's own index holds its commit, so moving its `HEAD` back is all that it takes. */
function stage(
  repository: Repository,
  { lease }: ProjectWorktree,
  { commit, from, files }: Staging,
): Effect.Effect<void, GitError, FileSystem> {
  return Effect.gen(function* () {
    const fs = yield* FileSystem;
    const tree = yield* overlay(repository, { onto: commit, from, paths: files });
    const head = yield* writeCommit(repository, { tree, parents: [], message: "Without what is staged\n" });
    yield* orGitError(fs.writeFileString(yield* safePathIn(lease, ".git/HEAD"), `${head}\n`));
  });
}

const MAX_PATCHED_FILES = 10;
const MAX_PATCH = 4000;

function runStaged(
  worktree: ProjectWorktree,
  check: StagedCheck,
  { files, timeoutMs }: { files: readonly string[]; timeoutMs: number },
): Effect.Effect<StagedRun, GitError, FileSystem> {
  const diff = ["--literal-pathspecs", "diff", "--no-ext-diff", "--no-textconv", "--no-color"];
  const changed = Effect.map(worktree.lease.git([...diff, "--name-only", "-z"]), fields);
  return Effect.gen(function* () {
    // The build, or an earlier check, may have changed some.
    const already = new Set(yield* changed);
    const run = yield* runHook(worktree, check, { timeoutMs });
    const staged = new Set(files);
    const rewritten = (yield* changed).filter((file) => staged.has(file) && !already.has(file));
    if (rewritten.length === 0) return { ...run, rewritten, patch: "" };
    const { stdout } = yield* worktree.lease.git([...diff, "-U1", "--", ...rewritten.slice(0, MAX_PATCHED_FILES)]);
    return { ...run, rewritten, patch: worktree.mask(stdout).slice(0, MAX_PATCH) };
  });
}
