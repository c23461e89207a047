import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { findGit, findRepository } from "@brunchkit/git-workspace";
import { profiles } from "@brunchkit/toolchain-profiles";
import type { Project } from "@brunchkit/toolchain-profiles/internal";
import { type Problem, testLabel } from "@brunchkit/verdict/internal";
import * as NodeFileSystem from "@effect/platform-node/NodeFileSystem";
import type { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import { type ScratchRepository, scratchRepository } from "../../../tools/testing/scratch-repository.js";
import type { SuiteCheck } from "../src/checks/suite.js";
import { openVerifier, type Verifier, type VerifierOptions } from "../src/index.js";
import type { CommandRecord } from "../src/options.js";

type Files = Parameters<typeof scratchRepository>[0];

/** A project on Node's own runner, in a repository and a home of its own. */
export interface TestProject {
  readonly repo: ScratchRepository;
  readonly base: string;
  readonly warnings: string[];
  /** What was run, but for asking the package manager for a script's variables. */
  readonly commands: CommandRecord[];
  /** A commit on top of the base. */
  change(files: Files): string;
  /** The lines of a file in the folder that `$NOTES` names, which outlives every worktree. */
  notes(name: string): string[];
  /** Opens a verifier, uses it and closes it. */
  readonly verify: <A, E>(
    options: Partial<VerifierOptions>,
    use: (verifier: Verifier) => Effect.Effect<A, E, FileSystem | Scope.Scope>,
  ) => Promise<A>;
}

export const projectAt = (root: string): Project => ({ root, profile: profiles.find(({ id }) => id === "node-test")! });

export const manifest = (fields: object = {}): string =>
  JSON.stringify({ name: "app", type: "module", scripts: { test: "node --test" }, ...fields });

export const sh = (script: string): string[] => ["sh", "-ec", script];

/** A test file, from each test's name and body. `run()` counts the calls of it in all of a project's test runs. */
export const testFile = (tests: Record<string, string>, preamble = ""): string =>
  [
    'import assert from "node:assert/strict"; import fs from "node:fs"; import test from "node:test";',
    'const run = (name = "runs") => { const file = `${process.env.NOTES}/${name}`; fs.appendFileSync(file, "\\n"); return fs.statSync(file).size; };',
    preamble,
    ...Object.entries(tests).map(([name, body]) => `test(${JSON.stringify(name)}, async (t) => { ${body} });`),
  ].join("\n");

export const briefly = (problems: readonly Problem[]): string[] =>
  problems.map((problem) => `${problem.kind}: ${testLabel(problem)}`);

export const suiteCheck = (commit: string, reference: string, more: Partial<SuiteCheck> = {}): SuiteCheck => ({
  commit,
  reference,
  targets: [],
  strict: [],
  expected: [],
  amended: [],
  confirm: false,
  ...more,
});

export function testProject(files: Files, userEnv: Record<string, string> = {}, parent?: string): TestProject {
  const repo = scratchRepository({ "package.json": manifest(), ...files }, { parent });
  const base = repo.git("rev-parse", "HEAD");
  const warnings: string[] = [];
  const commands: CommandRecord[] = [];
  return {
    repo,
    base,
    warnings,
    commands,
    change(changed) {
      const commit = repo.commit(changed);
      repo.git("reset", "--quiet", "--hard", base);
      return commit;
    },
    notes(name) {
      const file = path.join(repo.outside, name);
      return existsSync(file) ? readFileSync(file, "utf8").split("\n").slice(0, -1) : [];
    },
    verify: (options, use) =>
      Effect.gen(function* () {
        const repository = yield* findRepository(yield* findGit({ ...repo.env, ...userEnv }), repo.dir);
        const verifier = yield* openVerifier({
          repository: repository!,
          folder: path.join(repo.outside, "worktrees"),
          projects: [projectAt("")],
          gates: [],
          test: false,
          copy: [],
          dependencies: [],
          jobs: 2,
          timeoutsMs: { setup: 120_000, tests: 120_000 },
          onWarning: (message) => Effect.sync(() => warnings.push(message)),
          onCommand: (record) => Effect.sync(() => record.purpose === "variables" || commands.push(record)),
          ...options,
          env: { pass: options.env?.pass ?? [], set: { NOTES: repo.outside, ...options.env?.set } },
        });
        return yield* use(verifier);
      }).pipe(Effect.scoped, Effect.provide(NodeFileSystem.layer), Effect.runPromise),
  };
}

/** Whether a process that a test's command started is still at work. One that waits to be reaped is not. */
export function isRunning(pid: string | undefined): boolean {
  if (!/^\d+$/.test(pid ?? "")) throw new Error(`${pid} is not a process id.`);
  try {
    process.kill(Number(pid), 0);
    return process.platform !== "linux" || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}
