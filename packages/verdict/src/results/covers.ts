import type { TestRun } from "@brunchkit/toolchain-profiles/internal";
import { keyOf, type TestId } from "./problem.js";

/** The names of the tests that are said to cover each criterion, by its id. */
export type Claims = Readonly<Record<string, readonly string[]>>;

/** A passing test that is named for a criterion. */
export interface Cover extends TestId {
  readonly criterion: string;
}

const MAX_TESTS_OF_CRITERION = 50;

interface CoversQuestion {
  readonly files: readonly string[];
  readonly criteria: readonly string[];
  readonly claims: Claims;
  /** How those files ran before the work. Every spec counts from AC1, so an id in a test that passed then is another spec's. */
  readonly before: Pick<TestRun, "tests">;
}

/** The passing tests of some files that cover each criterion: those claimed for it, and new ones with its id in their name. */
export function coversIn(run: TestRun, { files, criteria, claims, before }: CoversQuestion): Cover[] {
  const old = new Set(before.tests.filter(({ status }) => status === "passed").map(keyOf));
  const passing = run.tests.filter(({ file, status }) => status === "passed" && files.includes(file));
  return criteria.flatMap((criterion) => {
    const claimed = Object.hasOwn(claims, criterion) ? (claims[criterion] ?? []) : [];
    return passing
      .filter(
        (test) => claimed.some((claim) => names(claim, test)) || (!old.has(keyOf(test)) && hasId(test.name, criterion)),
      )
      .slice(0, MAX_TESTS_OF_CRITERION)
      .map(({ file, name }) => ({ criterion, file, name }));
  });
}

/** The ways in which a writer may join a test's file, groups and title. */
const JOINTS = [" › ", " > ", " ", "::", "/", ".", "#"];

/** A claim may leave out the file and the outer groups. One that names a group, or a test with parameters, takes in all of it. */
function names(claim: string, { file, name }: TestId): boolean {
  const wanted = claim.trim();
  return [name, name.replace(/(\[.*\]|\(.*\))$/, "")].some((spelling) => {
    const parts = [file, ...spelling.split(" › ")];
    const stretches = parts.flatMap((_, from) =>
      parts.slice(from).map((_, more) => parts.slice(from, from + more + 1)),
    );
    // A whole file is not a test's name.
    return stretches.slice(1).some((stretch) => JOINTS.some((joint) => stretch.join(joint) === wanted));
  });
}

/** An id such as "1" or "2.3" is in too many names by chance, so only one that begins with a letter is looked for. */
const hasId = (name: string, id: string): boolean =>
  /^\p{L}.*\d$/u.test(id) && ` ${wordsOf(name)} `.includes(` ${wordsOf(id)} `);

/** Words and numbers, so that "FR-1.2" and "test_fr_1_2" both have "fr 1.2". */
const wordsOf = (text: string): string =>
  (
    text
      .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " ")
      .toLowerCase()
      .match(/\p{L}+|\d+(?:[._-]\d+)*/gu) ?? []
  )
    .join(" ")
    .replace(/[_-]/g, ".");
