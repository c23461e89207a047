import { linkSync, renameSync, rmSync } from "node:fs";
import path from "node:path";
import type { GitError } from "@brunchkit/git-workspace";
import { fields, type Git } from "@brunchkit/git-workspace/internal";
import * as Effect from "effect/Effect";
import { ifPresent, onDisk } from "./files.js";
import type { Move, MoveContext, Side } from "./move.js";
import { opposite } from "./swap-files.js";

/** A copy of the checkout's index. Git works on this, so it never takes the real one's lock. */
export interface DraftIndex {
  readonly git: Git;
  /** Has git look at the files again, so that it need not read them at every `status`. */
  readonly refresh: Effect.Effect<void, GitError>;
  /** Makes it the checkout's index. The caller holds the lock. */
  readonly install: Effect.Effect<void, GitError>;
}

export function draftIndex(context: MoveContext): Effect.Effect<DraftIndex, GitError> {
  const real = path.join(context.gitDir, "index");
  const draft = path.join(context.folder, "index");
  const git: Git = (args, options) =>
    context.git(["-c", "core.splitIndex=false", ...args], { ...options, env: { GIT_INDEX_FILE: draft } });
  return onDisk(() => {
    for (const file of [draft, `${draft}.lock`]) rmSync(file, { force: true });
    // A link keeps the index's time, by which git knows the entries that it cannot trust. Git replaces, and never edits.
    ifPresent(() => linkSync(real, draft));
    return {
      git,
      refresh: Effect.asVoid(git(["update-index", "-q", "--unmerged", "--refresh"], { allow: [1] })),
      install: onDisk(() => ifPresent(() => renameSync(draft, real))),
    };
  });
}

/** Gives each changed path its entry on one side, if it has that of the other. Gives the paths that have neither. */
export function swapEntries(
  { git }: DraftIndex,
  { changes, sparse }: Pick<Move, "changes" | "sparse">,
  side: Side,
): Effect.Effect<string[], GitError> {
  return Effect.gen(function* () {
    const listed = entriesIn(fields(yield* git(["ls-files", "--stage", "-v", "-z"])));
    const wrong = changes.filter((change) => listed.get(change.path)?.entry !== change[side].entry);
    const due = wrong.filter((change) => listed.get(change.path)?.entry === change[opposite(side)].entry);
    const gone = due.filter((change) => change[side].entry === undefined);
    const present = due.filter((change) => change[side].entry !== undefined);
    const update = (args: readonly string[], lines: readonly string[]): Effect.Effect<unknown, GitError> =>
      lines.length === 0 ? Effect.void : git(["update-index", "-z", ...args], { stdin: `${lines.join("\0")}\0` });
    yield* update(
      ["--index-info"],
      [
        ...gone.map((change) => `${change[opposite(side)].entry?.replace(/^\d+/, "0")}\t${change.path}`),
        ...present.map((change) => `${change[side].entry}\t${change.path}`),
      ],
    );
    const tagOf = (file: string): string => listed.get(file)?.tag ?? "H";
    const skipped = present.filter((change) =>
      sparse ? change[side].stamp === undefined : /s/i.test(tagOf(change.path)),
    );
    const assumed = present.filter((change) => /[a-z]/.test(tagOf(change.path)));
    yield* update(
      ["--skip-worktree", "--stdin"],
      skipped.map((change) => change.path),
    );
    yield* update(
      ["--assume-unchanged", "--stdin"],
      assumed.map((change) => change.path),
    );
    const swapped = new Set(due);
    return wrong.filter((change) => !swapped.has(change)).map((change) => change.path);
  });
}

function entriesIn(lines: readonly string[]): Map<string, { tag: string; entry: string }> {
  return new Map(
    lines.map((line) => {
      const tab = line.indexOf("\t");
      const [tag = "", mode, object, stage] = line.slice(0, tab).split(" ");
      return [line.slice(tab + 1), { tag, entry: stage === "0" ? `${mode} ${object}` : "unmerged" }];
    }),
  );
}
