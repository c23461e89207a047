import * as Effect from "effect/Effect";
import type { GitError } from "./git.js";
import type { Repository } from "./repository.js";

/** Some lines of a file, counted from 1, with both ends included. */
export type LineRange = readonly [first: number, last: number];

/**
 * The lines that a change adds or rewrites, by the id of the blob that it leaves. A file that was only renamed has
 * none, and nor has a line in which only white space changed.
 */
export function changedLines(
  { git }: Repository,
  from: string,
  to: string,
): Effect.Effect<Map<string, LineRange[]>, GitError> {
  const plain = ["--no-ext-diff", "--no-textconv", "--no-color", "--full-index"];
  return Effect.map(git(["diff-tree", "-r", "-p", "-U0", "-w", "-M", ...plain, from, to]), ({ stdout }) => {
    const byBlob = new Map<string, LineRange[]>();
    let ranges: LineRange[] = [];
    for (const line of stdout.split("\n")) {
      const blob = /^index \w+\.\.(\w+)/.exec(line)?.[1];
      if (blob !== undefined) {
        ranges = byBlob.get(blob) ?? [];
        byBlob.set(blob, ranges);
      }
      const [, first, count = "1"] = /^@@ -\S+ \+(\d+)(?:,(\d+))? @@/.exec(line) ?? [];
      if (first !== undefined && count !== "0") ranges.push([Number(first), Number(first) + Number(count) - 1]);
    }
    return byBlob;
  });
}
