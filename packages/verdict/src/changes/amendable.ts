import picomatch from "picomatch";
import type { Amendment, ChangedFile, Move } from "./changed-file.js";
import type { Freeze } from "./freeze.js";

/** What the code writer of a transformation has changed, and what it has declared. */
export interface Transformed {
  readonly changes: readonly Pick<ChangedFile, "path" | "kind">[];
  readonly moves: readonly Move[];
  readonly freeze: Freeze;
  readonly declared: readonly Amendment[];
  /** Whether a unit that is not done has this target, and will look for it where it is. */
  readonly isAwaited: (target: string) => boolean;
  /** Whether all that changes in a file is names or paths, in the way in which they change in the code. */
  readonly followsTheCode: (path: string) => boolean;
}

/**
 * The guarded paths that a transformation's amendments open, each with the amendment that does. A folder opens only
 * tests. What decides how the work is checked must be named, and may only follow a rename.
 */
export function openedPaths(question: Transformed): Map<string, Amendment> {
  const { changes, moves, freeze, declared, isAwaited, followsTheCode } = question;
  const otherEnd = new Map(moves.flatMap(({ from, to }) => [[from, to] as const, [to, from] as const]));
  const rules = declared.map((amendment) => ({ amendment, covers: coverOf(amendment.path) }));
  const openerOf = ({ path, kind }: Transformed["changes"][number]): Amendment | undefined => {
    const moved = otherEnd.get(path);
    const ends = moved === undefined ? [path] : [path, moved];
    const named = declared.find((amendment) => ends.includes(amendment.path));
    const covering = named ?? rules.find(({ covers }) => ends.some((end) => covers(end)))?.amendment;
    const role = freeze.roleOf(path);
    if (freeze.isProtected(path)) return undefined;
    if (role === "config" || role === "manifest") return named && followsTheCode(path) ? named : undefined;
    if (role !== "target") return role === "test" ? covering : undefined;
    const isMovable = kind === "deleted" && moved !== undefined && !isAwaited(path) && freeze.roleOf(moved) === "test";
    return kind === "modified" || isMovable ? covering : undefined;
  };
  return new Map(
    changes.flatMap((change) => {
      const opener = openerOf(change);
      return opener ? [[change.path, opener] as const] : [];
    }),
  );
}

/** A folder may have a name such as `[id]`, so a path is read as it stands first, and as a glob only if it has a star. */
function coverOf(declared: string): (path: string) => boolean {
  const matches = declared.includes("*") ? picomatch(declared, { dot: true }) : () => false;
  return (path) => declared === "." || path.startsWith(`${declared}/`) || matches(path);
}
