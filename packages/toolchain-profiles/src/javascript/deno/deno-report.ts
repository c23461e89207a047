import { type JsonObject, textOf, textsOf } from "../../parsed-data.js";
import type { RunnerOutput } from "../../profile.js";
import { readJunit } from "../../reports/junit-report.js";
import { inCheckout, tidy } from "../../reports/message.js";
import { readEvents } from "../../reports/read-reports.js";
import { type Findings, settleRun } from "../../reports/settle-run.js";
import type { Fault, TestCase, TestRun } from "../../test-run.js";

/** Reads the lines that our driver wrote: for each file, how `deno test` ended, what it printed and its JUnit report. */
export function readDenoReport(ended: RunnerOutput, checkout: string): TestRun {
  const { events, intact } = readEvents(ended.report);
  const files = events
    .filter(({ file }) => file !== undefined)
    .sort((a, b) => (textOf(a.file) < textOf(b.file) ? -1 : 1))
    .map((event) => readFile(event, checkout));
  const found = {
    complete: intact && events.at(-1)?.end === true && files.every((file) => file.complete),
    tests: files.flatMap((file) => file.tests),
    faults: files.flatMap((file) => file.faults),
  };
  return settleRun(found, ended, checkout);
}

const SUMMARY = /^(ok|FAILED) \| \d+ passed.*$/gm;
const UNCAUGHT = /\(uncaught error\)\n(error: [^]*?)\nThis error was not caught from a test/g;
const EXITED = /^note .* called `Deno\.exit\(.*$|^warning A test called Deno\.exit.*$/m;
/** Deno's own frames and progress, and its advice to stop checking types. */
const NOISE =
  /^\s+at .*\bext:.*\n?|^(Check|Download|Initialize) .*\n|^error: Type checking failed[^]*|^Stack backtrace:[^]*/gm;

function readFile(event: JsonObject, checkout: string): Findings {
  const file = inCheckout(textOf(event.file), checkout) ?? "";
  const clean = (text: string): string => tidy(text.replace(NOISE, ""), checkout);
  const stdout = textOf(event.stdout);
  const stderr = textOf(event.stderr);
  const fault = (kind: Fault["kind"], text: string): Fault => ({ file, kind, message: clean(text) });
  const cases = readJunit(textOf(event.junit));

  if (!cases && event.code === 1 && stdout.trim() === "") {
    // An error that has no place in any module is about the flags, the config or the lockfile, and nothing was tried.
    const isPlaced = /^\s+at (file|https?):|\.[cm]?[jt]sx?:\d+:\d+/m.test(stderr);
    const kind = !isPlaced ? "crash" : doesNotParse(clean(stderr), file) ? "syntax" : "load";
    return { complete: isPlaced, tests: [], faults: [fault(kind, stderr)] };
  }

  const skipped = new Set(textsOf(event.skipped));
  const names = new Set((cases ?? []).map(({ name }) => name));
  const tests = (cases ?? []).map(({ name, status, message }): TestCase => {
    const test = { file, name: withGroups(name, names), status };
    if (status === "failed") return { ...test, message: clean(message.replace(/^Uncaught .*\n(?=\w*Error)/, "")) };
    return skipped.has(name) ? { ...test, status: "skipped" } : test;
  });
  for (const name of skipped) if (!names.has(name)) tests.push({ file, name, status: "skipped" });

  const faults = [...stdout.matchAll(UNCAUGHT)].map(([, text = ""]) =>
    fault(tests.length > 0 ? "crash" : doesNotParse(clean(text), file) ? "syntax" : "load", text),
  );
  const summary = stdout.match(SUMMARY)?.at(-1);
  const exited = EXITED.exec(stdout)?.[0];
  if (exited !== undefined || summary === undefined || !cases) {
    const how = textOf(event.signal) === "" ? "ended" : `was ended by ${textOf(event.signal)}`;
    faults.push(fault("crash", `${file} ${how} before the runner had finished with it.\n${exited ?? stderr}`));
  } else if (summary.includes("filtered out") || stderr.includes('the "only" option was used')) {
    faults.push(fault("syntax", `${file} uses "only", which keeps other tests from running.`));
  } else if (event.code !== 0 && faults.length === 0 && !tests.some(({ status }) => status === "failed")) {
    faults.push(fault("crash", `${file} exited with ${String(event.code)} though no test failed.\n${stderr}`));
  }
  return { complete: true, tests, faults };
}

/** Deno names a step after its test, with " > " between, which a title may hold too. */
function withGroups(name: string, names: ReadonlySet<string>): string {
  const joints = [...name.matchAll(/ > /g)].map(({ index }) => index);
  const at = joints.findLast((index) => names.has(name.slice(0, index)));
  return at === undefined ? name : `${withGroups(name.slice(0, at), names)} › ${name.slice(at + 3)}`;
}

/** Whether the parser, the type checker or V8 blames the file's own syntax. V8 calls a missing export a SyntaxError too. */
function doesNotParse(message: string, file: string): boolean {
  const errors = message.split(/^(?=error: |TS\d+ \[ERROR\])/m);
  return errors.some((error) => {
    const isGrammar = /^(error: (SyntaxError|The module's source code could not be parsed)|TS(2451|1308) )/.test(error);
    const location = /\bat (?:<anonymous> \()?([^\n]+?):\d+:\d+\)?$/m.exec(error)?.[1];
    return isGrammar && location === file && !/does not provide an export|conflicting star exports/.test(error);
  });
}
