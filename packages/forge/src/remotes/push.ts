import path from "node:path";
import type { GitError, Repository } from "@brunchkit/git-workspace";
import { checkoutNeeds } from "@brunchkit/git-workspace/internal";
import { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import { complaintOf } from "../client.js";
import { badEnvironment, type ForgeError } from "../forge-error.js";
import { NO_PROMPTS } from "./remote-branches.js";

/** One commit, for one branch of a remote. */
export interface Push {
  readonly remote: string;
  readonly branch: string;
  readonly commit: string;
}

/** Moves a remote's branch forward, or makes it. No tag or submodule goes with it, whatever git's settings say. */
export function push(repository: Repository, what: Push): Effect.Effect<void, ForgeError | GitError, FileSystem> {
  return Effect.gen(function* () {
    // LFS uploads its files from the pre-push hook, which is not run.
    if ((yield* checkoutNeeds(repository, what.commit)).usesLfs)
      yield* send(repository, what, ["lfs", "push", "--", what.remote, what.commit]);
    yield* send(repository, what, pushing(what));
  });
}

/** Finds whether the user may push there, and sends nothing. */
export const rehearsePush = (repository: Repository, what: Push): Effect.Effect<void, ForgeError | GitError> =>
  send(repository, what, pushing(what, "--dry-run"));

const ONLY_THE_BRANCH = ["--no-verify", "--no-follow-tags", "--recurse-submodules=no"];

const pushing = ({ remote, branch, commit }: Push, ...more: string[]): string[] => [
  "push",
  ...ONLY_THE_BRANCH,
  ...more,
  "--",
  remote,
  `${commit}:refs/heads/${branch}`,
];

function send(repository: Repository, { remote }: Push, args: string[]): Effect.Effect<void, ForgeError | GitError> {
  return Effect.flatMap(repository.program.run(args, { cwd: repository.root, allow: [1, 2, 128] }), (result) =>
    result.exitCode === 0
      ? Effect.void
      : badEnvironment(
          "push-failed",
          `Git could not push to ${remote}: ${complaintOf(result, repository)}`,
          `If you may not write there, add your fork as a remote, and run: git config remote.pushDefault NAME\n${NO_PROMPTS}`,
        ),
  );
}

/** The user's pre-push hook, if they have one that does more than Git LFS needs. */
export function findPrePushHook({
  program,
  root,
  commonDir,
}: Repository): Effect.Effect<string | undefined, GitError, FileSystem> {
  return Effect.gen(function* () {
    const fs = yield* FileSystem;
    const ask = (...args: string[]): Effect.Effect<string[], GitError> =>
      Effect.map(program.run(["config", "-z", ...args], { cwd: root, allow: [1] }), ({ stdout }) =>
        stdout.split("\0").slice(0, -1),
      );
    // Newer releases of git also take hooks from their settings.
    const [setting] = yield* ask("--name-only", "--get-regexp", String.raw`^hook\..*\.event$`, "^pre-push$");
    if (setting !== undefined) return setting.replace(/\.event$/, "");
    // The last value is Brunch's own, which turns hooks off.
    const chosen = (yield* ask("--type=path", "--get-all", "core.hooksPath")).at(-2);
    const folder = chosen === undefined ? path.join(commonDir, "hooks") : path.resolve(root, chosen);
    // Husky keeps a stub for every hook in `_`, and the real ones beside that.
    const file = path.join(folder.replace(/\/_$/, ""), "pre-push");
    const script = yield* Effect.orElseSucceed(fs.readFileString(file), () => "");
    const doesMore = script
      .split("\n")
      .some((line) => !/^\s*(?:#|$|command -v git-lfs |git lfs pre-push "\$@"\s*$)/.test(line));
    return doesMore ? file : undefined;
  });
}
