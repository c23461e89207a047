import { type Secret, secretsOf, spellingsOf } from "@brunchkit/sandbox/internal/secrets";
import * as Effect from "effect/Effect";
import { GitError } from "../git.js";
import type { Repository } from "../repository.js";
import { secretsInFiles } from "./secrets-in-files.js";

/**
 * The secrets of the user's environment and of some of their files, in every spelling. What a commit holds already is
 * no secret: a test database's password is often a word that the code is full of.
 */
export function findSecrets(
  { git, program }: Repository,
  { commit, files }: { readonly commit: string; readonly files: readonly string[] },
): Effect.Effect<Secret[], GitError> {
  return Effect.gen(function* () {
    const inFiles = yield* Effect.try({
      try: () => secretsInFiles(files),
      catch: (error) => new GitError({ message: `Cannot look for secrets to keep: ${(error as Error).message}` }),
    });
    const secrets = spellingsOf([...secretsOf(program.env), ...inFiles]);
    const lines = secrets.map(({ value }) => value).filter((value) => !/[\n\0]/.test(value));
    if (lines.length === 0) return secrets;
    // The values go by stdin, as any user can read a command line.
    const plain = ["--no-color", "--no-line-number", "--no-column", "--no-textconv"];
    const { stdout } = yield* git(["grep", ...plain, "-h", "-o", "-I", "-F", "-f", "-", commit, "--"], {
      stdin: `${lines.join("\n")}\n`,
      allow: [1],
    });
    return secrets.filter(({ value }) => !stdout.includes(value));
  });
}
