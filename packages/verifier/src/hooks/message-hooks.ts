import type { GitError } from "@brunchkit/git-workspace";
import { orGitError, safePathIn } from "@brunchkit/git-workspace/internal";
import { findHooks, type Hook, programAsHook } from "@brunchkit/toolchain-profiles/internal";
import { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import { blameless, type InfraError } from "../breakdown.js";
import type { CommitView } from "../commit-view.js";
import type { WorktreePools } from "../worktrees/pools.js";
import { type ProjectWorktree, tailOf } from "../worktrees/project-worktree.js";
import type { InstalledHooks } from "./installed-hooks.js";
import { runHook } from "./run-hook.js";

/** One of the repository's judges of a commit message. */
export interface MessageHook<E = GitError, R = FileSystem> {
  readonly name: string;
  readonly run: (message: string) => Effect.Effect<MessageRun, E, R>;
}

/** What a hook made of a message. */
interface MessageRun {
  readonly passed: boolean;
  readonly output: string;
  /** As the hook left it. */
  readonly message: string;
}

/** Does something with the `commit-msg` hooks of a commit. They are run on that commit's files, so no change can loosen them. */
export type WithMessageHooks = <A>(
  base: string,
  use: (hooks: readonly MessageHook[]) => Effect.Effect<A, GitError, FileSystem>,
) => Effect.Effect<A, GitError | InfraError, FileSystem>;

/** Where git puts the message, and where some hooks look for it whatever they are given. */
const MESSAGE_FILE = ".git/COMMIT_EDITMSG";
/** Where a copy of a hook that is in no commit goes. */
const COPY = ".git/hooks/installed-commit-msg";
const TIMEOUT_MS = 120_000;

/** With no hook, no worktree is taken. */
export function createMessageHooks(pools: WorktreePools, installed: InstalledHooks): WithMessageHooks {
  const timeoutMs = Math.min(TIMEOUT_MS, pools.options.timeoutsMs.tests);
  /** A hook that did not end is not waited for again. */
  const broken = new Map<string, string>();
  const refused = new Map<string, string>();

  const runOn = (worktree: ProjectWorktree, hook: Hook, message: string): ReturnType<MessageHook["run"]> =>
    Effect.gen(function* () {
      const fs = yield* FileSystem;
      const key = JSON.stringify([worktree.view.commit, hook.name, message]);
      const known = broken.get(hook.name) ?? refused.get(key);
      if (known !== undefined) return { passed: false, output: known, message };
      yield* orGitError(fs.writeFileString(yield* safePathIn(worktree.lease, MESSAGE_FILE), message));
      const ran = yield* runHook(worktree, hook, { args: [MESSAGE_FILE], timeoutMs });
      const output = tailOf(ran.output);
      if (ran.broke) broken.set(hook.name, output);
      if (!ran.passed) refused.set(key, output);
      const file = yield* safePathIn(worktree.lease, MESSAGE_FILE);
      const left = yield* Effect.orElseSucceed(fs.readFileString(file), () => message);
      return { passed: ran.passed, output, message: worktree.mask(left) };
    });

  return (base, use) =>
    Effect.gen(function* () {
      const fs = yield* FileSystem;
      const hooks = hooksOf(yield* pools.view(base), installed);
      if (hooks.length === 0) return yield* use([]);
      const inWorktree = pools.withCheckWorktree({ commit: base, installOnly: true }, (worktree) =>
        Effect.gen(function* () {
          if (installed.commitMsg)
            yield* orGitError(
              fs.writeFile(yield* safePathIn(worktree.lease, COPY), installed.commitMsg.content, { mode: 0o700 }),
            );
          return yield* use(hooks.map((hook) => ({ name: hook.name, run: (text) => runOn(worktree, hook, text) })));
        }),
      );
      return yield* blameless(inWorktree);
    });
}

/** An installed hook that is a file of the commit, or a link to one, is run as the commit has it. */
function hooksOf({ listing, entries }: CommitView, { hooksPath, commitMsg }: InstalledHooks): Hook[] {
  const declared = findHooks(listing, "commit-msg", hooksPath);
  if (!commitMsg || declared.some(({ source }) => source === commitMsg.path)) return declared;
  const own = entries.has(commitMsg.path)
    ? programAsHook(commitMsg.path)
    : { ...programAsHook(COPY), name: "commit-msg (installed)" };
  return [own, ...declared];
}
