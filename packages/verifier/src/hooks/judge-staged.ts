import { type FileFinder, type GateRun, type GateVerdict, judgeGate } from "@brunchkit/verdict/internal";
import type { HookRun } from "./run-hook.js";

/** How a hook or a formatter ended with some files staged. */
export interface StagedRun extends HookRun {
  /** The staged files that it changed. */
  readonly rewritten: readonly string[];
  /** The start of those changes. */
  readonly patch: string;
}

/** A check that a change does not pass, and how the same files fared without the change. */
export interface StagedQuestion {
  /** Absent if the change brings the check with it. */
  readonly before: StagedRun | undefined;
  readonly after: StagedRun;
  readonly uninvited: boolean;
  /** The change touches what is installed, and so may itself have taken a program away. */
  readonly changesInstall: boolean;
  readonly fileOf: FileFinder;
}

/** A hook that mends a file would have had other bytes committed, so that is a failure too. */
export const isClean = ({ passed, rewritten }: StagedRun): boolean => passed && rewritten.length === 0;

/** Judges a hook or a formatter. Only what the change breaks counts against it. */
export function judgeStaged({ before, after, uninvited, changesInstall, fileOf }: StagedQuestion): GateVerdict {
  const ranBefore = before !== undefined && !before.broke && !before.lacksSomething;
  if (after.broke) return ranBefore ? { status: "failed", diagnostics: [] } : { status: "unverified" };
  if (after.lacksSomething && after.rewritten.length === 0 && !(ranBefore && changesInstall))
    return { status: "unverified" };
  if (uninvited && before && !isClean(before)) return { status: "excused" };
  return judgeGate({
    before: before ? asGateRun(before) : { passed: true, output: "" },
    after: asGateRun(after),
    fileOf,
  });
}

/** Lines that name a file and find no fault with it: lint-staged's progress, and Prettier's list of what it read. */
const PROGRESS = /^\[(STARTED|COMPLETED|SKIPPED|FAILED|TITLE)\] | \d+ms( \(unchanged\))?$/;

/** What a run found. The output of one that cannot get to its end may name files that it never read. */
function asGateRun(run: StagedRun): GateRun {
  const said = run.passed || run.lacksSomething ? [] : run.output.split("\n").filter((line) => !PROGRESS.test(line));
  const rewritten = run.rewritten.map((file) => `${file}:1: this check rewrites the file`);
  return { passed: isClean(run), output: [...said, "", ...rewritten].join("\n") };
}
