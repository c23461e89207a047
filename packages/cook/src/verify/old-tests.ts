import { grouped } from "@brunchkit/documents/internal/grouped";
import type { FileFinding } from "@brunchkit/project/internal";
import { firstLine, someOf } from "@brunchkit/run-state/internal";
import type { TestCase, TestRun } from "@brunchkit/toolchain-profiles/internal";
import { type Problem, testLabel } from "@brunchkit/verdict/internal";
import { error, ifMeant, warning } from "./findings.js";

/** The base's tests and the branch's, each with the base's code and the branch's. */
export interface OldTestsQuestion {
  /** The base as it is. */
  readonly before: Pick<TestRun, "tests">;
  /** The branch as it is. */
  readonly after: Pick<TestRun, "tests">;
  /** What goes wrong with the base's tests on the branch's code. */
  readonly broken: readonly Problem[];
  /** Whether one of the branch's tests fails on the base's code. */
  readonly isRed: (test: TestCase) => boolean;
}

/**
 * Says what became of each test that passed on the base. To rename, change or drop one is everyday work. It is an error
 * only where the new code fails the old test, and no test says what is right instead.
 */
export function judgeOldTests({ before, after, broken, isRed }: OldTestsQuestion): FileFinding[] {
  const now = new Map(after.tests.map((test) => [testLabel(test), test]));
  const old = new Set(before.tests.map(testLabel));
  const breaks = new Map(broken.map((problem) => [testLabel(problem), problem]));
  const fresh = after.tests.filter((test) => test.status === "passed" && !old.has(testLabel(test)));
  const placeBefore = placesIn(before.tests, (label) => now.has(label));
  const placeAfter = placesIn(after.tests, (label) => old.has(label));
  /** A new test stands in for one old test at most. */
  const takeSuccessor = (test: TestCase, fits: (next: TestCase) => boolean): boolean => {
    const inPlace = (next: TestCase): boolean => placeAfter.get(next) === placeBefore.get(test);
    const at = [(next: TestCase) => isAlike(test.name, next.name), inPlace]
      .map((matches) => fresh.findIndex((next) => fits(next) && matches(next)))
      .find((index) => index >= 0);
    return at !== undefined && fresh.splice(at, 1).length > 0;
  };

  const fateOf = (test: TestCase, problem: Problem | undefined): Fate | undefined => {
    const current = now.get(testLabel(test));
    // That is reported as a failure.
    if (current?.status === "failed") return undefined;
    if (current?.status === "passed") {
      if (problem?.kind !== "failed" || usesWhatIsGone(problem)) return undefined;
      return isRed(current) ? "changed" : "loosened";
    }
    if (!problem) return current ? "skipped" : takeSuccessor(test, () => true) ? undefined : "removed";
    if (!current && takeSuccessor(test, isRed)) return "changed";
    // Names that are made from the code's own data come and go with it.
    if (problem.kind === "missing" && after.tests.some(({ file }) => file === test.file)) return "removed";
    return problem.kind === "fault" || usesWhatIsGone(problem) ? "obsolete" : "hidden";
  };

  const fates = before.tests.flatMap((test) => {
    const problem = breaks.get(testLabel(test)) ?? breaks.get(test.file);
    const fate = test.status === "passed" ? fateOf(test, problem) : undefined;
    return fate ? [[`${fate}\0${test.file}`, { fate, test, problem }] as const] : [];
  });
  return [...grouped(fates).values()].flatMap((group) =>
    group.slice(0, 1).map(({ fate, test: { file }, problem }) => {
      const names = group.map(({ test }) => `"${test.name}"`);
      const how = problem ? ` The old test ${firstLine(problem.message.replace(/\s+/g, " "))}` : "";
      return FINDINGS[fate](file, someOf(names, 3), how);
    }),
  );
}

type Fate = "hidden" | "loosened" | "changed" | "obsolete" | "skipped" | "removed";

const FINDINGS: Record<Fate, (file: string, names: string, how: string) => FileFinding> = {
  hidden: (file, names, how) =>
    error("break-hidden", {
      file,
      message: `No longer run, and broken by the new code: ${names}.${how}`,
      hint: `Fix the code, or test what it should do now. ${ifMeant(file)}`,
    }),
  loosened: (file, names, how) =>
    error("test-loosened", {
      file,
      message: `Broken by the new code, and now passed by both the old code and the new: ${names}.${how}`,
      hint: `Fix the code, or assert what it should do now. ${ifMeant(file)}`,
    }),
  changed: (file, names) =>
    warning("expectation-changed", { file, message: `These expect something else than before: ${names}.` }),
  obsolete: (file, names) =>
    warning("test-removed", { file, message: `No longer run, and what they used is gone: ${names}.` }),
  skipped: (file, names) => warning("test-removed", { file, message: `Now skipped: ${names}.` }),
  removed: (file, names) => warning("test-removed", { file, message: `No longer run: ${names}.` }),
};

/** How languages with no compiler say that a name has been taken away. */
const USES_WHAT_IS_GONE =
  /is not (a function|a constructor|defined)|Cannot find module|has no attribute|does not have the attribute|(Import|ModuleNotFound|Name)Error|unexpected keyword argument|undefined (local variable|method|function)|uninitialized constant|unknown keyword|Class \S+ not found/;

/** The same is said of a value of the language's own, which has lost no name: the code gave the wrong value. */
const HAS_WRONG_VALUE =
  /'(NoneType|bool|int|float|str|bytes|list|tuple|dict|set)' object has no attribute|undefined method \S+ for (nil|true|false|(an instance of |\S+:)(String|Integer|Float|Array|Hash|Symbol)\b)/;

const usesWhatIsGone = ({ message }: Problem): boolean =>
  USES_WHAT_IS_GONE.test(message) && !HAS_WRONG_VALUE.test(message);

/** Each test's file, and the nearest test before it that both sides have. */
function placesIn(tests: readonly TestCase[], isShared: (label: string) => boolean): Map<TestCase, string> {
  const last = new Map<string, string>();
  return new Map(
    tests.map((test) => {
      if (isShared(testLabel(test))) last.set(test.file, testLabel(test));
      return [test, last.get(test.file) ?? test.file];
    }),
  );
}

/** Two names of which most words are the same. */
function isAlike(one: string, other: string): boolean {
  const own = wordsOf(one);
  const others = wordsOf(other);
  const shared = [...own].filter((word) => others.has(word)).length;
  return one === other || shared * 3 >= own.size + others.size;
}

const wordsOf = (name: string): Set<string> =>
  new Set(
    name
      .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " ")
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.filter((word) => word !== "test"),
  );
