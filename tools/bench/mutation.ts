import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { findGit, findRepository } from "@brunchkit/git-workspace";
import { detectProfile } from "@brunchkit/toolchain-profiles";
import type { Bite } from "@brunchkit/verdict/internal";
import { openVerifier, viewCommit } from "@brunchkit/verifier";
import * as Effect from "effect/Effect";
import { registryEnv } from "../testing/registry-env.js";
import { runEffect } from "../testing/run-effect.js";
import { inRepository, writeFiles } from "./bench-repository.js";
import { filesAdded, filesBefore, type Runner, SOURCES, strykerFor, TARGETS } from "./mutation-change.js";
import { compareGaps, type StrykerReport } from "./mutation-gaps.js";
import type { Row } from "./row.js";

type Env = Record<string, string>;

interface Cost {
  readonly wall: number;
  readonly cpu: number | undefined;
}

/** The mutation step against Stryker on the same new files, under two test runners. Neither's install is timed. */
export async function mutationRows(): Promise<Row[]> {
  return [...(await rowsUnder("node-test")), ...(await rowsUnder("vitest"))];
}

function rowsUnder(runner: Runner): Promise<Row[]> {
  return inRepository(filesBefore(runner), async (cwd, home) => {
    const env = { ...home, ...registryEnv() };
    const run = (program: string, ...args: string[]): string =>
      execFileSync(program, args, { cwd, env, encoding: "utf8", stdio: "pipe" }).trim();
    const commit = (): string => {
      run("git", "add", "--all");
      const identity = ["-c", "user.name=Bench", "-c", "user.email=bench@localhost"];
      run("git", ...identity, "commit", "--quiet", "--message", "Change");
      return run("git", "rev-parse", "HEAD");
    };
    run("npm", "install", "--ignore-scripts", "--omit-lockfile-registry-resolved");
    const reference = commit();
    const added = filesAdded(runner);
    writeFiles(cwd, added);
    const [ours, bite] = await mutate({ cwd, env, reference, commit: commit() });

    if (bite.tried === 0) throw new Error(`No mutant was tried under ${runner}. ${bite.leftOut.join(" ")}`);

    const { packages, settings } = strykerFor(runner);
    run("npm", "install", "--ignore-scripts", "--no-save", ...packages);
    writeFileSync(path.join(cwd, "stryker.config.json"), JSON.stringify(settings));
    const stop = stopwatch();
    run(process.execPath, "node_modules/.bin/stryker", "run");
    const theirs = stop();
    const report = JSON.parse(readFileSync(path.join(cwd, "reports/mutation/mutation.json"), "utf8")) as StrykerReport;

    const testCommand = runner === "vitest" ? ["node_modules/.bin/vitest", "run"] : ["--test"];
    const gaps = await compareGaps(report, bite.survived, (file, text) => {
      writeFiles(cwd, { ...added, [file]: text });
      return spawnSync(process.execPath, [...testCommand, ...TARGETS], { cwd, env, timeout: 60_000 }).status === 0;
    });
    for (const { place, change, explanation } of gaps) console.error(`${runner} ${place} [${explanation}] ${change}`);

    const lines = SOURCES.flatMap((file) => added[file]?.trimEnd().split("\n") ?? []).length;
    const made = Object.values(report.files).flatMap(({ mutants }) => mutants).length;
    const counts = [...new Set(gaps.map(({ explanation }) => explanation))].map(
      (name) => `${gaps.filter(({ explanation }) => explanation === name).length} ${name}`,
    );
    return [
      {
        measure: `mutation of ${lines} changed lines, ${runner}`,
        figure: `${shown(ours)}, ${(ours.wall / theirs.wall).toFixed(2)}×`,
        baseline: `Stryker, ${made} mutants: ${shown(theirs)}`,
        target: "≤ 0.5×",
        met: ours.wall <= theirs.wall / 2,
      },
      {
        measure: `runs of the targets, ${runner}`,
        figure: `${bite.runs}, killing ${bite.killed} of ${bite.tried} tried, of ${bite.possible}`,
        baseline: "–",
        target: "≤ 20",
        met: bite.runs <= 20,
      },
      {
        measure: `Stryker's survivors, ${runner}`,
        figure: counts.join(", "),
        baseline: `Stryker: ${gaps.length}`,
        target: "each found on its line, or explained",
        met: gaps.every(({ explanation }) => explanation !== "unexplained"),
      },
    ];
  });
}

function mutate(change: { cwd: string; env: Env; commit: string; reference: string }): Promise<[Cost, Bite]> {
  const { cwd, env, commit, reference } = change;
  return runEffect(
    Effect.gen(function* () {
      const repository = yield* Effect.flatMap(findRepository(yield* findGit(env), cwd), Effect.fromNullable);
      const detected = detectProfile((yield* viewCommit(repository, commit)).listing);
      if (!detected.ok) throw new Error(detected.message);
      const verifier = yield* openVerifier({
        repository,
        folder: path.join(cwd, "../worktrees"),
        projects: [{ root: "", profile: detected.profile }],
        gates: [],
        env: { pass: Object.keys(env), set: {} },
        copy: [],
        dependencies: [],
        jobs: 1,
        timeoutsMs: { setup: 600_000, tests: 600_000 },
        onWarning: Effect.logWarning,
        onCommand: () => Effect.void,
      });
      // As at green, which comes just before, this installs the worktree.
      yield* verifier.baseline(commit);
      const stop = stopwatch();
      const isSource = (file: string): boolean => SOURCES.includes(file);
      const bite = yield* verifier.checkMutants({ commit, reference, targets: TARGETS, isSource });
      return [stop(), bite];
    }),
  );
}

/** Starts to count time by the clock, and on Linux the CPU time of this process and of those that it waited for. */
function stopwatch(): () => Cost {
  const ticks = (): number | undefined =>
    existsSync("/proc/self/stat")
      ? readFileSync("/proc/self/stat", "utf8")
          .replace(/^.*\) /, "")
          .split(" ")
          .slice(11, 15)
          .reduce((sum, each) => sum + Number(each), 0)
      : undefined;
  const began = performance.now();
  const before = ticks();
  return () => ({
    wall: (performance.now() - began) / 1000,
    cpu: before === undefined ? undefined : ((ticks() ?? before) - before) / 100,
  });
}

const shown = ({ wall, cpu }: Cost): string =>
  `${wall.toFixed(1)} s${cpu === undefined ? "" : ` (${cpu.toFixed(1)} s of CPU)`}`;
