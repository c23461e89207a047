import type { GitError, Repository } from "@brunchkit/git-workspace";
import * as Effect from "effect/Effect";
import { complaintOf } from "../client.js";
import { badEnvironment, type ForgeError } from "../forge-error.js";
import type { GitConfig, Remote } from "./remote.js";

/** A remote's branches as they are now, each with its commit. */
export interface RemoteBranches {
  readonly heads: ReadonlyMap<string, string>;
  readonly defaultBranch: string | undefined;
}

export const NO_PROMPTS =
  "Git cannot ask for a password or a passphrase here, so it needs a credential helper or an SSH agent.";

/** Asks a remote for its branches. Nothing is fetched. */
export function readBranches(
  repository: Repository,
  remote: Remote,
): Effect.Effect<RemoteBranches, ForgeError | GitError> {
  return Effect.gen(function* () {
    const list = ["ls-remote", "--symref", "--", remote.isPushOnly ? remote.url : remote.name, "HEAD", "refs/heads/*"];
    const result = yield* repository.program.run(list, { cwd: repository.root, allow: [1, 128], timeoutMs: 120_000 });
    if (result.exitCode !== 0)
      return yield* badEnvironment(
        "remote-unreachable",
        `The remote ${remote.name} cannot be reached: ${complaintOf(result, repository)}`,
        `See that \`git ls-remote ${remote.name}\` works. ${NO_PROMPTS}`,
      );
    const heads = [...result.stdout.matchAll(/^([0-9a-f]+)\trefs\/heads\/(.+)$/gm)];
    return {
      heads: new Map(heads.map(([, commit = "", name = ""]) => [name, commit])),
      defaultBranch: /^ref: refs\/heads\/(.+)\tHEAD$/m.exec(result.stdout)?.[1],
    };
  });
}

/** The remote's branch that a local name stands for: one of that name, the one that it tracks, or `main` for `origin/main`. */
export function branchMeantBy(
  name: string,
  { heads }: Pick<RemoteBranches, "heads">,
  config: GitConfig,
): string | undefined {
  const tracked = config.get(`branch.${name}.merge`)?.replace(/^refs\/heads\//, "");
  const [first, ...rest] = name.split("/");
  const onRemote = config.has(`remote.${first}.url`) ? rest.join("/") : undefined;
  return [name, tracked, onRemote].find((each) => each !== undefined && heads.has(each));
}
