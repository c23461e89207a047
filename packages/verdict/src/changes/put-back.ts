import type { Amendment, ChangedFile } from "./changed-file.js";
import { type Freeze, isFrozen } from "./freeze.js";
import { manifestChange } from "./manifests.js";

/** A test writer's turn. */
export interface TestWriterTurn {
  /** What it changed. */
  readonly changes: readonly ChangedFile[];
  readonly freeze: Freeze;
  readonly targets: readonly string[];
  /** Paths that it may change as it likes: those that it added in earlier turns, and those in conflict. */
  readonly own: readonly string[];
  readonly amendments: readonly Amendment[];
}

/** The paths that a test writer had no right to change. It may change its targets and dependencies, and add helpers. */
export function putBackAfterTests({ changes, freeze, targets, own, amendments }: TestWriterTurn): string[] {
  const free = new Set([...targets, ...own]);
  const amended = new Set(amendments.map(({ path }) => path));
  const allowed = (change: ChangedFile): boolean => {
    const { path, kind } = change;
    const role = freeze.roleOf(path);
    if (free.has(path) || role === "lockfile") return true;
    if (role === "manifest") return amended.has(path) || !manifestChange(change, freeze).onlyGuarded;
    if (role === "source" || role === "settings") return false;
    // Another unit's target must still be there for the final check, and is that unit's to create.
    if (role === "target") return kind === "modified" && amended.has(path);
    return amended.has(path) || (role === "test" && kind === "added");
  };
  return changes.filter((change) => !allowed(change)).map(({ path }) => path);
}

/** A code writer's work. */
export interface CodeWriterTurn {
  /** What differs from the frozen tests. */
  readonly changes: readonly ChangedFile[];
  readonly freeze: Freeze;
  readonly writes: readonly string[];
  /** The paths that the unit's test writer changed. */
  readonly testFiles: readonly string[];
}

/** The frozen paths that a code writer changed. Only a path named whole in `writes` is exempt, and never a target. */
export function putBackAfterCode({ changes, freeze, writes, testFiles }: CodeWriterTurn): string[] {
  const declared = new Set(writes);
  const tests = new Set(testFiles);
  const frozen = (change: ChangedFile): boolean => {
    const role = freeze.roleOf(change.path);
    if (role === "target" || (isFrozen(role) && tests.has(change.path))) return true;
    if (declared.has(change.path)) return false;
    if (role !== "manifest") return isFrozen(role);
    const { guarded, onlyGuarded } = manifestChange(change, freeze);
    // The audit sees both writers' work as one, so the test writer's amendment would cover this change too.
    return onlyGuarded || (guarded.length > 0 && tests.has(change.path));
  };
  return changes.filter(frozen).map(({ path }) => path);
}
