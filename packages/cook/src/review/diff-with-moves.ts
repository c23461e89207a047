import type { GitError, Repository } from "@brunchkit/git-workspace";
import { fields } from "@brunchkit/git-workspace/internal";
import type { Move } from "@brunchkit/verdict/internal";
import * as Effect from "effect/Effect";

/** The part of a patch that is about one file. */
export interface FilePatch {
  readonly path: string;
  /** Where it was, if it was moved. */
  readonly from?: string | undefined;
  readonly text: string;
}

/** A rename can touch most lines of a small file, so less need be alike than git asks for by default. */
const DIFF = ["-c", "core.quotePath=false", "diff-tree", "-r", "-M40%", "-l5000", "--ignore-submodules=none"];

/** The change between two commits, file by file, in which a file that was moved shows only what changed in it. */
export function diffWithMoves(repository: Repository, from: string, to: string): Effect.Effect<FilePatch[], GitError> {
  const patch = repository.git([...DIFF, "-p", "--no-ext-diff", "--no-textconv", "--no-color", from, to]);
  return Effect.zipWith(statusesBetween(repository, from, to), patch, (files, { stdout }) => {
    // Both list the files in one order. Git prints a file that became a link, or the reverse, as two sections.
    const texts = stdout.split(/(?<=\n)(?=diff --git )/);
    return files.map(({ status, ...file }) => ({ ...file, text: texts.splice(0, status === "T" ? 2 : 1).join("") }));
  });
}

/** The files that were moved between two commits. */
export const movesBetween = (repository: Repository, from: string, to: string): Effect.Effect<Move[], GitError> =>
  Effect.map(statusesBetween(repository, from, to), (files) =>
    files.flatMap((file) => (file.from === undefined ? [] : { from: file.from, to: file.path })),
  );

type FileStatus = Omit<FilePatch, "text"> & { readonly status: string };

function statusesBetween({ git }: Repository, from: string, to: string): Effect.Effect<FileStatus[], GitError> {
  return Effect.map(git([...DIFF, "-z", "--name-status", from, to]), (result) => {
    const parts = fields(result);
    const files: FileStatus[] = [];
    while (parts.length > 0) {
      const status = parts.shift() ?? "";
      const old = status.startsWith("R") ? parts.shift() : undefined;
      files.push({ status, from: old, path: parts.shift() ?? "" });
    }
    return files;
  });
}
