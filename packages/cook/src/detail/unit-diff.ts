import { redactSecrets } from "@brunchkit/agent-host/prompt";
import { changesBetween, type GitError, patchBetween, type Repository } from "@brunchkit/git-workspace";
import type { Environment } from "@brunchkit/sandbox";
import * as Effect from "effect/Effect";
import type { Work } from "../run/step-result.js";
import { sectionsOf } from "../steps/patch.js";

/** A unit's whole change. `leftOut` counts files here, and lines in a file. */
export interface UnitDiff {
  readonly files: readonly FileDiff[];
  readonly leftOut: number;
}

interface FileDiff {
  readonly path: string;
  readonly kind: "added" | "modified" | "deleted";
  readonly added: number;
  readonly removed: number;
  readonly lines: readonly { readonly kind: "added" | "removed" | "same" | "note"; readonly text: string }[];
  readonly leftOut: number;
}

const [MAX_FILES, MAX_LINES, MAX_LINES_OF_FILE, MAX_WIDTH] = [60, 3000, 500, 400];
const KINDS: Readonly<Record<string, FileDiff["lines"][number]["kind"]>> = {
  "+": "added",
  "-": "removed",
  " ": "same",
};

export function diffOf(
  repository: Repository,
  { base, commit }: Work,
  env: Environment,
): Effect.Effect<UnitDiff, GitError> {
  const both = Effect.all([changesBetween(repository, base, commit), patchBetween(repository, base, commit)]);
  return Effect.map(both, ([changes, patch]) => {
    const sections = sectionsOf(changes, patch);
    let room = MAX_LINES;
    const files = sections.slice(0, MAX_FILES).map(({ path, kind, text }): FileDiff => {
      const all = redactSecrets(text, env).replace(/\n$/, "").split("\n");
      // A file with no hunk is binary, empty or of another mode, and git's header says which.
      const body = all.slice(Math.max(1, all.findIndex(isHunk)));
      const lines = body.slice(0, Math.min(room, MAX_LINES_OF_FILE)).map((line) => ({
        kind: KINDS[line.charAt(0)] ?? "note",
        text: line.length > MAX_WIDTH ? `${line.slice(0, MAX_WIDTH)} [… the rest of this line is left out]` : line,
      }));
      room -= lines.length;
      const marked = (mark: string): number => body.filter((line) => line.startsWith(mark)).length;
      return { path, kind, added: marked("+"), removed: marked("-"), lines, leftOut: body.length - lines.length };
    });
    return { files, leftOut: sections.length - files.length };
  });
}

const isHunk = (line: string): boolean => line.startsWith("@@");
