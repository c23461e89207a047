import type { ChangedFile, Violation } from "./changed-file.js";
import { languageOf } from "./code/language.js";
import { scan } from "./code/scan.js";

/** How many assertions some tests make, and how many of those are exact: they compare with a value, or expect an error. */
export interface AssertionCount {
  readonly all: number;
  readonly exact: number;
}

/**
 * The files that lose assertions, if a change to tests leaves fewer in all, or fewer that are exact. Only the sum counts,
 * so that tests may move from one file to another. `owed` stands for the earlier count of a file that has two earlier forms.
 */
export function weakenedTests(
  files: readonly Pick<ChangedFile, "path" | "before" | "after">[],
  owed: ReadonlyMap<string, AssertionCount> = new Map(),
): Violation[] {
  const counts = files.map(({ path, before = "", after = "" }) => ({
    path,
    old: owed.get(path) ?? countAssertions(path, before),
    current: countAssertions(path, after),
  }));
  const lost = (kind: keyof AssertionCount): number =>
    counts.reduce((sum, { old, current }) => sum + old[kind] - current[kind], 0);
  const kind = (["all", "exact"] as const).find((each) => lost(each) > 0);
  if (kind === undefined) return [];
  const what = kind === "all" ? "assertions" : "assertions that compare with a value or expect an error";
  return counts
    .filter(({ old, current }) => current[kind] < old[kind])
    .map(({ path, old, current }) => ({
      path,
      message: `is weaker: its ${what} went from ${old[kind]} to ${current[kind]}, and no other file gained as many`,
    }));
}

/** Only the names that libraries use. A project's own `assertValid` may be the very thing that is renamed. */
const ASSERTION = new RegExp(
  [
    /(?<![\w$])(?:assert|Assert(?:ions)?|require(?=\.[A-Z]))\.\w+(?:\.\w+)?\s*[(<]/,
    /(?<![\w$])(?:assert|refute)(?:\s*\(|!|[ \t]+(?!from\b|as\b)(?=[\w"'[{(@:~-]))/,
    /(?<![\w$])(?:assert|refute)_?(?:[nN]ot_?)?(?:[eE]q|ne|[tT]rue|[fF]alse|[sS]ame|[nN](?:ull|il|one)|Is|[iI]n(?=\b|clude|stance|_delta)|[tT]h(?:at|row)|[rR](?:aise|eject|egex)|[wW]arn|[mM]atch|[cC]o(?:ntain|unt)|[eE]mpty|[gG]reater|[lL]ess|[aA]lmost|[cC]alled|(?:Array|List|Dict|Set|Tuple|Sequence|Strict|String)[A-Z])\w*/,
    /(?<![\w$])(?:[eE]xpect(?:\.soft|TypeOf|Exception\w*)?\s*[({<](?<!\.expect\()|pytest\.(?:raises|warns)\b)/,
    /\.(?:should\b|Should\w*\(|(?:must|wont)_\w+)|\bshould[A-Z]\w+|\bis_expected\b/,
    /\bt\.(?:Errorf?|Fatalf?|Fail(?:Now)?|is|not|ok|true|false|truthy|falsy|same|\w*[eE]qual|throws\w*|regex|like)\(/,
    /\b(?:(?:TEST_)?ASSERT|EXPECT|REQUIRE|CHECK)(?:_[A-Z_]+)?\s*\(|(?<![\w$.])(?:strict|deep|deepStrict)Equal\(/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "g",
);

const COMPARES =
  /(?<![!<>=])===?(?!=)|[eE]quals?\b|EqualTo|[._ ]eql?\b|_EQ\b|Same\b|\.(?:toBe|is|same|Be)\(|ShouldBe\(|shouldBe\b|Snapshot\(|[tT]hrow|[rR]aise|[rR]eject|Exception|\bt\.(?:Error|Fatal|Fail)/;
/** A denial holds of nearly every value. Libraries differ in whether they compare with these, or have a word for each. */
const SAYS_LITTLE =
  /\.not\b|\b(?:not_to|to_not|refute)|[nN]ot_?(?:Strict|Deep|DeepStrict|Be)?(?:[eE]qual|Same|Throw|Reject)|(?:[(,]|==)\s*(?:true|false|null|nil|None|undefined)\s*(?:[),]|$)/i;
/** It cannot fail: it asserts a constant, or compares something with itself. */
const VACUOUS =
  /^(?:\w+\.)?\w+!?[ (]\s*(?:true|1)\s*(?:\)?$|,\s*["'`]|\)\s*\.\w+\(\s*(?:true|1)?\s*\))|^(?:\w+\.)?\w+!?[ (]\s*([\w$.]+)\s*(?:,|===?|\)\s*\.\w+\()\s*\1\s*\)?$/i;

const MAX_STATEMENT = 2000;

/** Counts a test file's assertions by their text. One in a comment or a string is none, and nor is one that cannot fail. */
export function countAssertions(path: string, source: string): AssertionCount {
  const language = languageOf(path);
  if (language === undefined) return { all: 0, exact: 0 };
  const { code } = scan(source, language);
  let all = 0;
  let exact = 0;
  for (const { index } of code.matchAll(ASSERTION)) {
    const statement = statementAt(code, index);
    if (VACUOUS.test(statement)) continue;
    all += 1;
    if (COMPARES.test(statement) && !SAYS_LITTLE.test(statement)) exact += 1;
  }
  return { all, exact };
}

/** The code from an offset to the end of its statement, with any calls that are chained on the next lines. */
function statementAt(code: string, start: number): string {
  const text = code.slice(start, start + MAX_STATEMENT);
  let depth = 0;
  for (const { 0: mark, index } of text.matchAll(/[()[\]{};]|\n(?!\s*\.)/g)) {
    if ("([{".includes(mark)) depth += 1;
    else if (depth === 0) return text.slice(0, index).trim();
    else if (")]}".includes(mark)) depth -= 1;
  }
  return text.trim();
}
