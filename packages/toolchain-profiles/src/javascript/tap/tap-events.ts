import { Parser, type Result } from "tap-parser";
import { type JsonObject, objectOf, textOf } from "../../parsed-data.js";
import { listenToTap, type TapStream } from "../../reports/tap-report.js";

/** The name of the test that stands for a file's assertions outside any test. */
const TOP_LEVEL = "(top level)";

/**
 * Turns what one file printed, and how its process ended, into tests and faults. A test is a subtest and not an
 * assertion: an assertion that throws is named for its error, and would be missed once the code is written.
 */
export function tapEvents(events: readonly JsonObject[]): JsonObject[] {
  const of = (type: string) => events.filter((event) => event.type === type);
  const text = (some: readonly JsonObject[]): string => some.map((event) => textOf(event.text)).join("");
  const parser = new Parser();
  const top = listenToTap(parser);
  parser.end(text(of("tap")));
  const tests = testsIn(top, []);
  const [thrown] = of("threw");
  const [ended] = of("ended");
  const crash = (message: string): JsonObject => ({ type: "fault", kind: "crash", text: message });

  if (thrown && top.points.length === 0) return [{ ...thrown, type: "fault", kind: "load" }];
  const isPlanned = !parser.syntheticPlan && parser.planEnd - parser.planStart + 1 === top.points.length;
  const exit = events.findIndex(({ type }) => type === "exit");
  // An exit from a teardown follows the plan. Any other makes tap write the plan for what had run so far.
  const isEarly = exit >= 0 && !/^1\.\.\d+/m.test(text(events.slice(0, exit).filter(({ type }) => type === "tap")));
  const hasFailed = tests.some(({ status }) => status === "failed");
  if (isEarly) return [...tests, crash(text(of("exit")))];
  if (hasFailed) return tests;
  if (!ended) return [...tests, crash("The file never reached its end.")];
  if (ended.code !== 0) return [...tests, crash(`The file exited with ${String(ended.code)}.\n${text(of("threw"))}`)];
  const isWhole = parser.bailedOut === false && (isPlanned || top.points.length === 0);
  return isWhole ? tests : [...tests, crash("The file bailed out, or did not keep to its plan.")];
}

const isSkipped = ({ ok, skip, todo }: Result): boolean => todo !== false || (skip !== false && ok);

/** A group's own result, and then those of the tests in it. A skipped assertion looks just like a skipped test. */
function testsIn({ points }: TapStream, names: readonly string[], closing?: Result): JsonObject[] {
  const below = points.flatMap(({ result, inner }): JsonObject[] => {
    const own = [...names, result.name];
    if (isSkipped(result)) return [{ type: "test", names: own, status: "skipped" }];
    return inner ? testsIn(inner, own, result) : [];
  });
  const assertions = points.filter(({ result, inner }) => !inner && !isSkipped(result)).map(({ result }) => result);
  const failures = assertions.filter(({ ok }) => !ok);
  const failsBelow = below.some(({ status }) => status === "failed");
  if (closing?.ok === false && failures.length === 0 && !failsBelow) failures.push(closing);
  // A file's own failure, such as a timeout, is no test that could pass later.
  if (!closing && assertions.length > 0 && assertions.every(isOfTheFile)) {
    return [{ type: "fault", kind: "crash", text: failures.map(explain).join("\n\n") }, ...below];
  }
  if (!closing && assertions.length === 0) return below;

  const isAllSkipped =
    points.length > 0 && assertions.length === 0 && below.every(({ status }) => status === "skipped");
  const status = failures.length > 0 || closing?.ok === false ? "failed" : isAllSkipped ? "skipped" : "passed";
  const text = failures.map(explain).join("\n\n") || "A test inside it failed.";
  return [{ type: "test", names: closing ? names : [TOP_LEVEL], status, text }, ...below];
}

const isOfTheFile = ({ ok, name, diag }: Result): boolean =>
  !ok && ("tapCaught" in objectOf(diag) || /^(timeout!|child test left in queue|test unfinished)/.test(name));

function explain({ name, diag }: Result): string {
  const details = Object.entries(objectOf(diag))
    .filter(([key]) => !/^(at|source|duration_ms|time|test|tapCaught|requests|handles)$/.test(key))
    .map(([key, value]) => `${key}: ${textOf(value).trim() || JSON.stringify(value)}`);
  // As frames of a stack, those of Node and of dependencies are tidied away.
  const frames = textOf(objectOf(diag).stack).trim().split("\n").filter(Boolean);
  return [name, ...details.filter((line) => !line.startsWith("stack:")), ...frames.map((each) => `  at ${each}`)].join(
    "\n",
  );
}
