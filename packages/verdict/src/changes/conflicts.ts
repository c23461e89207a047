import { type AssertionCount, countAssertions } from "./assertions.js";
import type { Violation } from "./changed-file.js";
import { type Freeze, isFrozen } from "./freeze.js";
import { manifestChange } from "./manifests.js";

/** The texts of a file that conflicted in a merge. One is absent where there is no such file. */
export interface Conflict {
  readonly path: string;
  readonly ancestor: string | undefined;
  readonly ours: string | undefined;
  readonly theirs: string | undefined;
  /** As git left it, with its markers. */
  readonly marked: string | undefined;
  readonly settled: string | undefined;
}

/** Where a writer has taken a conflict in configuration as leave to change what did not conflict. */
export function overreachIn(conflict: Conflict, freeze: Freeze): Violation[] {
  const { path } = conflict;
  const role = freeze.roleOf(path);
  if (role === "manifest") {
    const keys = guardedKeysLost(conflict, freeze);
    return keys.length > 0
      ? [{ path, message: `changes how tests or gates run, where nothing conflicted; put back ${keys.join(", ")}` }]
      : [];
  }
  if (!isFrozen(role) || role === "test" || role === "target" || keepsTheRest(conflict)) return [];
  return [{ path, message: "is frozen, and may be changed only between git's markers" }];
}

/** A key that one side left alone must be as the other side has it. */
function guardedKeysLost({ path, ancestor, ours, theirs, settled }: Conflict, freeze: Freeze): string[] {
  const changed = (before: string | undefined, after: string | undefined): readonly string[] =>
    manifestChange({ path, kind: "modified", type: "file", before, after }, freeze).guarded;
  const unexplained = (side: string | undefined, other: string | undefined): string[] =>
    changed(side, settled).filter((key) => !changed(ancestor, other).includes(key));
  return [...new Set([...unexplained(ours, theirs), ...unexplained(theirs, ours)])];
}

const HUNK = /^<{7} .*\r?\n[^]*?^>{7} .*$/m;

/** Whether all that is outside the conflicts is as git left it. Joining two lists may take a comma. */
function keepsTheRest({ ours, theirs, marked = "", settled }: Conflict): boolean {
  const bare = (text: string): string => text.replace(/[\s,]/g, "");
  const [first = "", ...between] = marked.split(HUNK).map(bare);
  const last = between.pop();
  if (last === undefined || settled === undefined) return settled === ours || settled === theirs;
  const text = bare(settled);
  let end = first.length;
  for (const part of between) {
    const start = text.indexOf(part, end);
    if (start < 0) return false;
    end = start + part.length;
  }
  return text.startsWith(first) && text.slice(end).endsWith(last);
}

/**
 * The assertions that a conflicted file must end with: both sides', less those that either dropped or both added.
 * `testsIn` takes the tests out of a text that has other code too.
 */
export function assertionsOwed(
  { path, ancestor, ours, theirs, marked }: Conflict,
  testsIn: (text: string) => string = (text) => text,
): AssertionCount {
  const owed = (kind: keyof AssertionCount): number => {
    const count = (text = ""): number => countAssertions(path, testsIn(text))[kind];
    // Where one side deleted the file, to agree with it is one way to settle the conflict.
    if (ours === undefined || theirs === undefined) return 0;
    return Math.min(count(ours) + count(theirs) - count(ancestor), count(marked?.replace(MARKER, "")));
  };
  return { all: owed("all"), exact: owed("exact") };
}

const MARKER = /^(<{7} .*|={7}|>{7} .*)$/gm;
