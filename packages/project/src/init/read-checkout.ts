import { existsSync } from "node:fs";
import path from "node:path";
import { type GitError, headCommit, type Repository } from "@brunchkit/git-workspace";
import { pathProblem } from "@brunchkit/plan-contract";
import type { Listing } from "@brunchkit/toolchain-profiles";
import { viewCommit } from "@brunchkit/verifier";
import * as Effect from "effect/Effect";
import type { Locations } from "../locations.js";

/** What a run would start from, or why there is nothing to look at. */
export type Checkout =
  { readonly listing: Listing; readonly ignoredEnvFiles: readonly string[] } | { readonly absence: string };

/** Reads `HEAD`, as a run does, and the names of the environment files beside it. Those files are never opened. */
export function readCheckout({ repository, dir }: Locations): Effect.Effect<Checkout, GitError> {
  return Effect.gen(function* () {
    if (!repository) return { absence: `${path.basename(dir)} is not in a git repository` };
    const head = yield* headCommit(repository);
    if (head === undefined) return { absence: "the repository has no commits yet" };
    const { listing } = yield* viewCommit(repository, head);
    return { listing, ignoredEnvFiles: yield* ignoredEnvFiles(repository) };
  });
}

const ENV_FILE = /(^|\/)(\.env(\.[^/]+)?|[^/]+\.env)$/;

function ignoredEnvFiles({ program, root }: Repository): Effect.Effect<string[], GitError> {
  // With --directory, git names an ignored folder such as node_modules and does not go into it.
  const args = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"];
  return Effect.map(program.run(args, { cwd: root }), ({ stdout }) =>
    stdout
      .toString()
      .split("\0")
      // `copy` refuses an unsafe path, and a link that leads nowhere.
      .filter((file) => ENV_FILE.test(file) && pathProblem(file) === undefined && existsSync(path.join(root, file))),
  );
}
