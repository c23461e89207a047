import path from "node:path";
import type { GitError, Repository } from "@brunchkit/git-workspace";
import type { Plan } from "@brunchkit/plan-contract";
import { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";

const PLANS_AND_SPECS = /\.(ya?ml|json|md|markdown|txt)$/i;
const MAX_BYTES = 16 << 20;

/**
 * The untracked files of the user's checkout that name one of a plan's examples, such as an earlier plan or an exported
 * spec. Agents work elsewhere, so hiding one too many costs nothing. Folders that git ignores whole are not searched.
 */
export function strayExamples(
  { program, root }: Repository,
  { epics }: Plan,
): Effect.Effect<string[], GitError, FileSystem> {
  return Effect.gen(function* () {
    const ids = epics.flatMap(({ examples }) => examples.map(({ id }) => id.replace(/[^\w-]/g, "\\$&")));
    if (ids.length === 0) return [];
    const [fs, named] = [yield* FileSystem, new RegExp(`(?<![\\w-])(${ids.join("|")})(?![\\w-])`)];
    const lists = yield* Effect.forEach([[], ["--ignored", "--directory"]], (more) =>
      program.run(["ls-files", "-z", "--others", "--exclude-standard", ...more], { cwd: root }),
    );
    const files = lists
      .flatMap(({ stdout }) => stdout.split("\0"))
      .filter((name) => PLANS_AND_SPECS.test(name) && !name.startsWith(".brunch/"))
      .map((name) => path.join(root, name));
    return yield* Effect.filter(files, (file) =>
      Effect.gen(function* () {
        const { type, size } = yield* fs.stat(file);
        return type === "File" && size <= MAX_BYTES && named.test(yield* fs.readFileString(file));
        // What Brunch cannot read, its agents cannot either.
      }).pipe(Effect.orElseSucceed(() => false)),
    );
  });
}
