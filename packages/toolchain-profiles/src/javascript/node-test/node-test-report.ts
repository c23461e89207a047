import { type JsonObject, textOf } from "../../parsed-data.js";
import type { RunnerOutput } from "../../profile.js";
import { inCheckout, tidy } from "../../reports/message.js";
import { eventsByFile, readEvents } from "../../reports/read-reports.js";
import { settleRun } from "../../reports/settle-run.js";
import type { Fault, TestCase, TestRun } from "../../test-run.js";

/** Reads the lines that our reporter and preload wrote during `node --test`. */
export function readNodeTestReport(ended: RunnerOutput, checkout: string): TestRun {
  const { events, intact } = readEvents(ended.report);
  const files = eventsByFile(events)
    .filter(([, own]) => !own.some(({ type }) => type === "left-out"))
    .map(([path, own]) => readFile(inCheckout(path, checkout) ?? "", own, checkout));
  const complete = intact && events.at(-1)?.type === "end";
  const found = { complete, tests: files.flatMap((file) => file.tests), faults: files.flatMap((file) => file.faults) };
  return settleRun(found, ended, checkout);
}

/** Node shows the line that threw. When that line is Node's own, it only hides the error beneath it. */
const THROW_SITE = /^node:.*\n.*\n *\^+\n/m;
/** And it ends with the error's fields, which repeat its message. */
const ERROR_FIELDS = / \{\n {2}code: 'ERR_MODULE_NOT_FOUND'[^]*?\n\}/;

function readFile(file: string, events: readonly JsonObject[], checkout: string) {
  const { tests, faults } = readResults(file, events, checkout);
  const of = (type: string) => events.filter((event) => event.type === type);
  const texts = (type: string) => of(type).map((event) => textOf(event.text));
  const fault = (kind: Fault["kind"], ...text: string[]): Fault => ({
    file,
    kind,
    message: tidy(text.filter(Boolean).join("\n"), checkout),
  });
  const stderr = texts("stderr").join("");
  const [exited] = of("exited");
  const [thrown] = texts("threw");
  const failure = of("file").find((event) => event.passed !== true);

  if (file === "" || of("began").length === 0) {
    return {
      tests: [],
      faults: [fault("crash", "Node gave results for a test file that Brunch did not see start.", stderr)],
    };
  }
  const signal = textOf(failure?.signal);
  const diedOfIt = failure !== undefined && signal === "" && exited?.text === undefined;
  if (thrown !== undefined && diedOfIt && of("start").length === 0) {
    const message = tidy(stderr, checkout) === "" ? thrown : stderr;
    const syntax = doesNotParse(file, tidy(message, checkout), tidy(thrown, checkout));
    return {
      tests,
      faults: [fault(syntax ? "syntax" : "load", message.replace(THROW_SITE, "").replace(ERROR_FIELDS, ""))],
    };
  }

  const strays = texts("stray").map((text) => fault("crash", text));
  const explained = faults.length + strays.length > 0 || tests.some((test) => test.status === "failed");
  if (!exited) {
    const how = signal === "" ? "never reached its end" : `was ended by ${signal}`;
    faults.push(fault("crash", `${file} ${how}.`, textOf(failure?.text), stderr));
  } else if (exited.early === true) {
    const how = exited.text === undefined ? "ended" : `called process.exit(${String(exited.code)})`;
    faults.push(fault("crash", `${file} ${how} before the runner had finished with it.`, textOf(exited.text), stderr));
  } else if ((failure || exited.code !== 0) && !explained) {
    faults.push(fault("crash", `${file} exited with ${String(exited.code)} though no test failed.`, stderr));
  }
  return { tests, faults: [...faults, ...strays] };
}

/** A group or test starts before its children and has its result after them. */
function readResults(file: string, events: readonly JsonObject[], checkout: string) {
  const tests: TestCase[] = [];
  const faults: Fault[] = [];
  const open: { name: string; firstTest: number }[] = [];
  for (const event of events) {
    const nesting = Number(event.nesting);
    if (event.type === "start") open.splice(nesting, Infinity, { name: textOf(event.name), firstTest: tests.length });
    if (event.type !== "result") continue;

    const name = [...open.slice(0, nesting).map((group) => group.name), textOf(event.name)].join(" › ");
    const message = tidy(textOf(event.text), checkout);
    const [started] = open.splice(nesting);
    if (event.skipped === true) {
      // Node runs what is inside a todo group, and ignores its failures.
      const inside = tests.splice(started?.firstTest ?? tests.length);
      for (const test of inside) tests.push({ file, name: test.name, status: "skipped" });
      // It lists nothing inside a skipped group, which must not pass for a group with nothing skipped.
      if (event.group !== true || inside.length === 0) tests.push({ file, name, status: "skipped" });
    } else if (event.group !== true && started) {
      tests.push(event.passed === true ? { file, name, status: "passed" } : { file, name, status: "failed", message });
    } else if (event.passed !== true && event.failure !== "subtestsFailed") {
      faults.push({ file, kind: "crash", message: `${tidy(name, checkout)} failed outside any test.\n${message}` });
    }
  }
  return { tests, faults };
}

/** Whether the error is the test file's own syntax. V8 also calls a missing export and bad JSON a SyntaxError. */
function doesNotParse(file: string, output: string, stack: string): boolean {
  const lines = output.split("\n");
  const blames = (pattern: RegExp) =>
    lines.some((line) => line.startsWith(file) && pattern.test(line.slice(file.length)));
  if (/Unknown file extension/.test(stack)) return stack.includes(` for ${file}`);
  if (/Transform failed/.test(stack)) return blames(/^:\d+:\d+: ERROR/);
  const ran = /^\s+at /m.test(stack);
  const unlinked = /does not provide an export named|Named export .* not found|conflicting star exports/.test(stack);
  return /^SyntaxError\b/m.test(stack) && !ran && !unlinked && blames(/^:\d+$/);
}
