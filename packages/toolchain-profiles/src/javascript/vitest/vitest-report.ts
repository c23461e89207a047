import { isObject, type JsonObject, listOf, parseObject, textOf } from "../../parsed-data.js";
import type { RunnerOutput } from "../../profile.js";
import { inCheckout, tidy } from "../../reports/message.js";
import { settleRun } from "../../reports/settle-run.js";
import type { Fault, TestCase, TestRun } from "../../test-run.js";

/** Reads what our reporter wrote at the end of `vitest run`. */
export function readVitestReport(ended: RunnerOutput, checkout: string): TestRun {
  const report = parseObject(ended.report ?? "") ?? {};
  // One file can run in several projects; a fixed order keeps its repeated names the same from run to run.
  const order = (file: JsonObject) => `${textOf(file.path)}\0${textOf(file.project)}`;
  const files = objects(report.files)
    .sort((a, b) => (order(a) < order(b) ? -1 : 1))
    .map((file) => readFile(file, checkout));
  const unhandled = objects(report.errors).map((error): Fault => ({
    file: inCheckout(textOf(error.testFile), checkout) ?? "",
    kind: "crash",
    message: tidy(`An error was not handled.\n${explain(error)}`, checkout),
  }));
  const found = {
    complete: report.finished === true && Array.isArray(report.files) && Array.isArray(report.errors),
    tests: files.flatMap((file) => file.tests),
    faults: [...files.flatMap((file) => file.faults), ...unhandled],
  };
  return settleRun(found, ended, checkout);
}

function readFile(top: JsonObject, checkout: string) {
  const file = inCheckout(textOf(top.path), checkout) ?? "";
  const tests: TestCase[] = [];
  const faults: Fault[] = [];
  const crash = (text: string) => faults.push({ file, kind: "crash", message: tidy(text, checkout) });
  const unsound = (text: string) => faults.push({ file, kind: "syntax", message: tidy(text, checkout) });
  const messageOf = (task: JsonObject) => tidy(objects(task.errors).map(explain).join("\n\n"), checkout);

  const visit = (task: JsonObject, names: readonly string[]): void => {
    const name = names.join(" › ");
    const skipped = [task.mode, task.state].some((mark) => mark === "skip" || mark === "todo");
    const inside = objects(task.tasks);
    if (/Unexpected \.only modifier/.test(messageOf(task))) return void unsound(messageOf(task));
    if (task !== top && !Array.isArray(task.tasks)) {
      if (task.state === "fail") tests.push({ file, name, status: "failed", message: messageOf(task) });
      else if (skipped) tests.push({ file, name, status: "skipped" });
      else if (task.state === "pass") tests.push({ file, name, status: "passed" });
      else tests.push({ file, name, status: "failed", message: "The test did not run to its end." });
      return;
    }
    if (messageOf(task) !== "") crash(`${name || file} failed outside any test.\n${messageOf(task)}`);
    else if (skipped && inside.length === 0 && task !== top) tests.push({ file, name, status: "skipped" });
    else if (!skipped && task.state !== "pass" && task.state !== "fail")
      crash(`${name || file} never reached its end.`);
    // The flag that lets a suite have no files also excuses this, which the project's own run would fail.
    else if (inside.length === 0) unsound(`${name || file} has no tests.`);
    for (const each of inside) visit(each, [...names, textOf(each.name)]);
  };

  const [error] = objects(top.errors);
  if (file === "") crash(`Vitest ran ${textOf(top.path)}, which is outside the repository.`);
  else if (error && objects(top.tasks).length === 0) {
    faults.push({ file, kind: kindOf(error, file, checkout), message: messageOf(top) });
  } else visit(top, []);
  return { tests, faults };
}

/** Why a file yielded no tests. */
function kindOf(error: JsonObject, file: string, checkout: string): Fault["kind"] {
  const message = tidy(textOf(error.message), checkout);
  if (message.startsWith("process.exit ")) return "crash";
  if (message.startsWith("No test suite found")) return "syntax";
  const unparsed = /Transform failed|Parse fail|Failed to parse source|PARSE_ERROR/.test(message);
  const compiled = compiledFile(error);
  if (!unparsed && !textOf(error.stack).startsWith("RollupError") && compiled === undefined) return "load";
  const named = /^(.+?):\d+:\d+: ERROR|^At file: (.+?):\d+:\d+$|╭─\[ ?(.+?):\d+:\d+/m.exec(message)?.slice(1).join("");
  const culprit = tidy(compiled ?? (textOf(error.source) || (named ?? "")), checkout).replace(/^\/|\?.*/g, "");
  // A parser may name the file from Vitest's root. One that names none may mean this file, which must not count as red.
  return culprit === "" || `/${file}`.endsWith(`/${culprit}`) ? "syntax" : "load";
}

/** The file that V8 could not compile, which it puts on the first line of the stack. */
const compiledFile = (error: JsonObject): string | undefined =>
  error.name === "SyntaxError" ? /^(\/.+):\d+\n/.exec(textOf(error.stack))?.[1] : undefined;

function explain(error: JsonObject): string {
  const expected = textOf(error.expected);
  const actual = textOf(error.actual);
  const source = compiledFile(error) ?? textOf(error.source);
  const frames = textOf(error.stack)
    .split("\n")
    .filter((line) => /^\s+at /.test(line));
  return [
    `${textOf(error.name) || "Error"}: ${textOf(error.message)}`,
    ...(expected === actual ? [] : [`expected: ${expected}`, `actual: ${actual}`]),
    ...(source === "" ? [] : [`in ${source}`]),
    ...frames,
    ...(isObject(error.cause) && error.cause.message !== error.message ? [`caused by ${explain(error.cause)}`] : []),
  ].join("\n");
}

const objects = (value: unknown): JsonObject[] => listOf(value).filter(isObject);
