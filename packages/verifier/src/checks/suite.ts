import type { Project, TestRun } from "@brunchkit/toolchain-profiles";
import { failuresOf, judgeGreen, placeOf, type Problem, regressions, type TestId } from "@brunchkit/verdict";
import * as Effect from "effect/Effect";
import type { Workshop } from "../bench/workshop.js";
import type { Subject } from "../breakdown.js";
import { projectOf } from "../commit-view.js";
import type { Checked, TestRuns } from "./test-runs.js";

/** A commit whose whole suite must be no worse than its reference's. */
export interface SuiteCheck extends Subject {
  /** Files that must be green, whatever they were on the reference. */
  readonly targets: readonly string[];
  /** Those of them that get no second run: the change's own. */
  readonly strict: readonly string[];
  /** Tests that must be in the targets. */
  readonly expected: readonly TestId[];
  /** Files whose old tests may be renamed or dropped. */
  readonly amended: readonly string[];
  /** Only these projects' suites are run. All, by default. */
  readonly projects?: readonly Project[] | undefined;
  /** Whether a new failure is run again, and on the reference, before it counts. */
  readonly confirm: boolean;
}

/** The suite is green when there are no problems. */
export interface SuiteVerdict {
  readonly problems: readonly Problem[];
  readonly passed: number;
}

export function checkSuite(workshop: Workshop, runs: TestRuns, check: SuiteCheck): Checked<SuiteVerdict> {
  const each = Effect.forEach(check.projects ?? workshop.options.projects, (project) =>
    checkProject(workshop, runs, { ...check, project }),
  );
  return Effect.map(each, (verdicts) => ({
    problems: verdicts.flatMap(({ problems }) => problems),
    passed: verdicts.reduce((sum, { passed }) => sum + passed, 0),
  }));
}

function checkProject(
  { options }: Workshop,
  runs: TestRuns,
  check: SuiteCheck & { project: Project },
): Checked<SuiteVerdict> {
  return Effect.gen(function* () {
    const { commit, reference, project, expected, amended } = check;
    const targets = check.targets.filter((file) => projectOf(options.projects, file) === project);
    const onCommit = { commit, reference, project, targets };
    const onReference = { commit: reference, reference, project, targets: [] };
    const judge = (before: TestRun, after: TestRun): Problem[] => {
      const all = [
        ...judgeGreen({ run: after, targets, expected, excused: failuresOf(before) }),
        ...regressions({ before, after, amended }),
      ];
      return [...new Map(all.map((problem) => [identity(problem), problem])).values()];
    };
    const verdict = (run: TestRun, problems: Problem[]): SuiteVerdict => ({
      problems,
      passed: run.tests.filter(({ status }) => status === "passed").length,
    });

    const [before, first] = [yield* runs.suite(onReference), yield* runs.suite(onCommit)];
    const found = judge(before, first);
    if (found.length === 0 || !check.confirm || found.some(({ file }) => check.strict.includes(file)))
      return verdict(first, found);

    // The whole suite is run again, as a test that another breaks would pass by itself.
    const second = yield* runs.suite({ ...onCommit, again: true });
    const best = bestOf(first, second, check.strict);
    yield* runs.keep(commit, project, best);
    const lasting = judge(before, best);
    for (const problem of without(found, lasting).filter(({ kind }) => kind !== "failed")) {
      yield* options.onWarning(
        `Flaky: ${placeOf(problem)} failed once, and not when it was run again on the same tree.`,
      );
    }
    if (lasting.length === 0) return verdict(best, []);

    const excusable = without(lasting, judge(yield* runs.suite({ ...onReference, again: true }), best));
    for (const problem of excusable) {
      yield* options.onWarning(
        `${placeOf(problem)} passed earlier, and now fails or is gone without the change too, so no change is blamed.`,
      );
    }
    return verdict(best, without(lasting, excusable));
  });
}

const identity = (problem: Problem): string => (problem.file === "" ? problem.message : placeOf(problem));

function without(problems: readonly Problem[], others: readonly Problem[]): Problem[] {
  const dropped = new Set(others.map(identity));
  return problems.filter((problem) => !dropped.has(identity(problem)));
}

/** The second run, with each test that passed the first time counted as passing, outside the strict files. */
function bestOf(first: TestRun, second: TestRun, strict: readonly string[]): TestRun {
  const passed = new Set(
    first.tests.filter((test) => test.status === "passed" && !strict.includes(test.file)).map(placeOf),
  );
  const isFlaky = (test: TestRun["tests"][number]): boolean => test.status === "failed" && passed.has(placeOf(test));
  return {
    ...second,
    exitedClean: second.exitedClean || second.tests.some(isFlaky),
    tests: second.tests.map((test) => (isFlaky(test) ? { file: test.file, name: test.name, status: "passed" } : test)),
  };
}
