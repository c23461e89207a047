import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { findGit, findRepository, openPool } from "@brunchkit/git-workspace";
import * as Duration from "effect/Duration";
import * as Effect from "effect/Effect";
import { runEffect } from "../testing/run-effect.js";
import { inRepository, median, seconds } from "./bench-repository.js";
import type { Row } from "./row.js";

const FILES = 20_000;
const ROUNDS = 5;

/** Taking a used worktree from the pool, at another commit and with an agent's leftovers in it, against making a new one. */
export function worktreeRows(): Promise<Row[]> {
  const files = Object.fromEntries(
    Array.from({ length: FILES }, (_, n) => [`src/d${n % 400}/f${n}.js`, `export const n = ${n};\n`.repeat(20)]),
  );
  return inRepository(files, async (cwd, env) => {
    const git = (...args: string[]): string =>
      execFileSync("git", ["-c", "user.name=Bench", "-c", "user.email=bench@localhost", "-c", "gc.auto=0", ...args], {
        cwd,
        env,
        encoding: "utf8",
        stdio: "pipe",
      }).trim();
    const commits = Array.from({ length: ROUNDS + 1 }, (_, n) => {
      writeFileSync(path.join(cwd, `src/d${n}/f${n}.js`), "// Changed.\n");
      git("commit", "--quiet", "--all", "--message", "Change");
      return git("rev-parse", "HEAD");
    });
    const fresh: number[] = [];
    for (const commit of commits.slice(1))
      fresh.push(await seconds(() => git("worktree", "add", "--detach", `../new-${commit}`, commit)));
    const [, ...warm] = await runEffect(
      Effect.gen(function* () {
        const repository = yield* Effect.flatMap(findRepository(yield* findGit(env), cwd), Effect.fromNullable);
        const pool = yield* openPool(repository, { folder: path.join(cwd, "../pool") });
        return yield* Effect.forEach(commits, (commit) =>
          Effect.scoped(
            Effect.map(Effect.timed(pool.lease(commit)), ([took, lease]) => {
              for (const name of ["leftover.txt", "src/d9/f9.js"]) writeFileSync(path.join(lease.path, name), "");
              return Duration.toSeconds(took);
            }),
          ),
        );
      }),
    );
    const ours = median(warm);
    const theirs = median(fresh);
    return [
      {
        measure: "a step's set-up in a 20,000-file repository",
        figure: `${ours.toFixed(2)} s, ${(ours / theirs).toFixed(2)}×`,
        baseline: `git worktree add: ${theirs.toFixed(2)} s`,
        target: "≤ 0.3× once warm",
        met: ours / theirs <= 0.3,
      },
    ];
  });
}
