import type { Fault, TestCase } from "../test-run.js";
import { type Element, elementsAt, parseXml, textAt } from "../xml.js";

/** One `testcase`, in the runner's own words. Which file it is from, and whether it is a real test, depends on the runner. */
export interface JunitCase {
  /** The names of the `testsuite` elements around it, outermost first. */
  readonly suites: readonly string[];
  readonly name: string;
  readonly classname: string;
  /** Its `file` attribute, or that of the nearest suite with one; else "". */
  readonly file: string;
  readonly status: TestCase["status"];
  /** The `type` of its first failure or error; else "". */
  readonly type: string;
  /** What its failures and errors say; else "". */
  readonly message: string;
  /** The reason that it gives for a skip, if any. */
  readonly skipReason?: string | undefined;
  /** What it printed, if the report has that. */
  readonly output?: string | undefined;
}

/**
 * Reads a JUnit report in any of its dialects, or a TRX one. Undefined when it is missing, cut short, malformed or some other XML.
 * A failure or error of a suite itself is given as a failed case with no name.
 */
export function readJunit(text: string | undefined): JunitCase[] | undefined {
  const root = parseXml(text ?? "");
  if (root?.tag === "TestRun") return casesInTrx(root);
  return root && SUITES.has(root.tag) ? casesIn(root, [], "") : undefined;
}

const SUITES = new Set(["testsuites", "testsuite"]);
const FAILURES = new Set(["failure", "error"]);
/** Some runners mark a test in an attribute, and give it no child. */
const NOT_RUN = /^(skip(ped)?|not_?run|disabled|ignored|pending|suppressed)$/i;
const FAILED = /^(fail(ed|ure)?|error(ed)?)$/i;

function casesIn(suite: Element, outer: readonly string[], outerFile: string): JunitCase[] {
  const suites = suite.tag === "testsuite" ? [...outer, suite.attributes.get("name") ?? ""] : outer;
  const file = suite.attributes.get("file") ?? outerFile;
  return suite.children.flatMap((child) => {
    if (SUITES.has(child.tag)) return casesIn(child, suites, file);
    if (child.tag === "testcase") return [caseOf(child, suites, file)];
    return FAILURES.has(child.tag) ? [caseOf({ attributes: new Map(), children: [child] }, suites, file)] : [];
  });
}

function caseOf(
  { attributes, children }: Pick<Element, "attributes" | "children">,
  suites: readonly string[],
  file: string,
): JunitCase {
  const failures = children.filter(({ tag }) => FAILURES.has(tag));
  const marked = (pattern: RegExp) => ["status", "result"].some((key) => pattern.test(attributes.get(key) ?? ""));
  const skipped = children.some(({ tag }) => tag === "skipped") || marked(NOT_RUN);
  return {
    suites,
    name: attributes.get("name") ?? "",
    classname: attributes.get("classname") ?? "",
    file: attributes.get("file") ?? file,
    status: failures.length > 0 || marked(FAILED) ? "failed" : skipped ? "skipped" : "passed",
    type: failures[0]?.attributes.get("type") ?? "",
    message: failures.map(explain).join("\n\n"),
    skipReason: children.find(({ tag }) => tag === "skipped")?.attributes.get("message"),
    output: children.find(({ tag }) => tag === "system-out")?.text,
  };
}

/** The text usually repeats the `message` attribute, and adds the stack. */
function explain({ attributes, text }: Element): string {
  const summary = (attributes.get("message") ?? "").trim();
  return (text.includes(summary) ? text : `${summary}\n${text}`).trim();
}

/** Reads a TRX report, which `dotnet test` writes with no package added, as the cases that JUnit would hold. */
function casesInTrx(run: Element): JunitCase[] {
  const classes = new Map(
    elementsAt(run, "TestDefinitions/UnitTest").map((test) => [
      test.attributes.get("id"),
      elementsAt(test, "TestMethod")[0]?.attributes.get("className") ?? "",
    ]),
  );
  return elementsAt(run, "Results/UnitTestResult").map((result) => {
    const outcome = result.attributes.get("outcome");
    const status =
      outcome === "Passed" ? "passed" : outcome === "NotExecuted" || outcome === "Inconclusive" ? "skipped" : "failed";
    const said = ["Message", "StackTrace"].map((part) => textAt(result, `Output/ErrorInfo/${part}`));
    return {
      suites: [],
      name: result.attributes.get("testName") ?? "",
      // Older adapters add the assembly, after a comma.
      classname: classes.get(result.attributes.get("testId"))?.replace(/,.*/, "") ?? "",
      file: "",
      status,
      type: "",
      message: status === "failed" ? said.join("\n").trim() : "",
    };
  });
}

/** A reporter of Brunch's own gives the kind of a fault as the type of a failure. */
export const declaredFault = ({ type }: JunitCase): Fault["kind"] | undefined =>
  type === "syntax" || type === "load" || type === "crash" ? type : undefined;
