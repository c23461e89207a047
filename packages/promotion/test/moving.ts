import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import path from "node:path";
import { findGit, findRepository } from "@brunchkit/git-workspace";
import * as Effect from "effect/Effect";
import { vi } from "vitest";
import { runEffect } from "../../../tools/testing/run-effect.js";
import { scratchRepository } from "../../../tools/testing/scratch-repository.js";
import { moveCheckout, settleMove } from "../src/checkout/move-checkout.js";

type Files = Parameters<typeof scratchRepository>[0];

/** A checkout of `main`, and a branch `work` one commit ahead, whose changes are `change`'s and `after`. */
export async function twoCommits(before: Files, after: Files, change?: (dir: string) => void) {
  const repo = scratchRepository(before);
  const from = repo.git("rev-parse", "main");
  repo.git("checkout", "-qb", "work");
  change?.(repo.dir);
  const to = repo.commit(after);
  repo.git("checkout", "-q", "main");
  const program = await runEffect(findGit(repo.env));
  const move = { owner: "run", from: { branch: "main", commit: from }, to: { branch: "main", commit: to } };

  /** The checkout, or a copy of it. */
  function at(dir: string) {
    const git = (...args: string[]) => repo.git("-C", dir, ...args);
    const found = Effect.map(findRepository(program, dir), (repository) => repository!);
    const moving = Effect.flatMap(found, (repository) => moveCheckout(repository, move));
    return {
      dir,
      git,
      moving,
      move: () => runEffect(moving),
      settle: (wish: "finish" | "undo" = "finish") =>
        runEffect(Effect.flatMap(found, (repository) => settleMove(repository, { owner: "run", wish }))),
      read: (file: string) => fs.readFileSync(path.join(dir, file), "utf8"),
      has: (file: string) => fs.existsSync(path.join(dir, file)),
      /** Which commit it is on, then what is not committed, then the locks and records in its git folder. */
      standing: () => [
        { [from]: "before", [to]: "after" }[git("rev-parse", "HEAD")] ?? "elsewhere",
        ...git("status", "--porcelain", "-uall").split("\n").filter(Boolean),
        ...fs
          .readdirSync(path.join(dir, ".git"), { recursive: true, encoding: "utf8" })
          .filter((name) => /^brunch-landing-[^/]*$|^(?!brunch).*\.lock$/.test(name)),
      ],
    };
  }
  type Checkout = ReturnType<typeof at>;

  let copies = 0;
  function copyOf(checkout: Checkout): Checkout {
    copies += 1;
    const copy = path.join(repo.outside, `copy-${copies}`);
    execFileSync("cp", ["-a", checkout.dir, copy]);
    return at(copy);
  }

  /** Copies a checkout before each step of `work` that renames or removes a file. Each copy is what a kill there leaves. */
  async function killedAtEachStep(checkout: Checkout, work: () => Promise<unknown>): Promise<Checkout[]> {
    const left: Checkout[] = [];
    const { renameSync, rmSync } = fs;
    const keep = (file: fs.PathLike) => fs.lstatSync(file, { throwIfNoEntry: false }) && left.push(copyOf(checkout));
    const spies = [
      vi.spyOn(fs, "renameSync").mockImplementation((source, target) => (keep(source), renameSync(source, target))),
      vi.spyOn(fs, "rmSync").mockImplementation((file, options) => (keep(file), rmSync(file, options))),
    ];
    syncBuiltinESMExports();
    try {
      await work();
    } finally {
      for (const spy of spies) spy.mockRestore();
      syncBuiltinESMExports();
    }
    return left;
  }
  return { ...at(repo.dir), repo, from, to, copyOf, killedAtEachStep };
}
