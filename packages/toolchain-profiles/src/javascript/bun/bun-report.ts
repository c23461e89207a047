import type { ProjectContext, RunnerOutput } from "../../profile.js";
import { join } from "../../repo-path.js";
import { type JunitCase, readJunit } from "../../reports/junit-report.js";
import { inCheckout, tidy } from "../../reports/message.js";
import { settleRun } from "../../reports/settle-run.js";
import type { Fault, TestCase, TestRun } from "../../test-run.js";

/** All that Bun prints when it finds no file. It writes no report then. */
const NO_FILES =
  /^\s*(The following filters did not match|No tests found|Test filter .* had no matches|error: 0 test files)/;

/** What Bun's report lists as failed tests, though they are errors outside any test. */
const UNHANDLED = "(unhandled error)";
const HOOK = "(unnamed)";

/** Reads the JUnit report of `bun test`, and its output for the errors that the report leaves out. */
export function readBunReport(ended: RunnerOutput, { checkout, listing }: ProjectContext, cwd: string): TestRun {
  if (ended.report === undefined && ended.exitCode !== null && NO_FILES.test(ended.stderr)) {
    return { complete: true, exitedClean: true, tests: [], faults: [] };
  }
  const fileOf = (path: string): string =>
    path.startsWith("/") ? (inCheckout(path, checkout) ?? "") : join(cwd, path);
  const report = readJunit(ended.report);
  const cases = (report ?? []).map((each) => ({ ...each, file: fileOf(each.suites[0] ?? each.file) }));
  const isStandIn = ({ name, status }: JunitCase): boolean => status === "failed" && [UNHANDLED, HOOK].includes(name);
  const tests = cases
    .filter((each) => !isStandIn(each))
    .map(({ file, suites, name, status, message, type }): TestCase => {
      const test = { file, name: [...suites.slice(1), name].join(" › "), status };
      return status === "failed" ? { ...test, message: tidy(message || type, checkout) } : test;
    });

  const files = new Set(listing.files);
  const sections = sectionsOf(ended.stderr, (path) => (files.has(fileOf(path)) ? fileOf(path) : undefined));
  const printed = sections.flatMap(({ file, text }) =>
    [...text.matchAll(/^# Unhandled error between tests\n-{31}\n([^]*?)\n-{31}$/gm)].map(([, message = ""]) => ({
      file,
      message,
    })),
  );
  const tested = new Set(tests.map(({ file }) => file));
  const unhandled = [
    ...printed,
    ...cases.filter(
      (each) => isStandIn(each) && each.name === UNHANDLED && !printed.some(({ file }) => file === each.file),
    ),
  ].map(({ file, message: text }): Fault => {
    const message = tidy(text, checkout);
    return {
      file,
      kind: isUnsound(message, file) ? "syntax" : tested.has(file) || !report ? "crash" : "load",
      message,
    };
  });
  const hooks = cases
    .filter((each) => isStandIn(each) && each.name === HOOK)
    .map(({ file, message }): Fault => ({
      file,
      kind: "crash",
      message: tidy(`A hook failed.\n${message}`, checkout),
    }));
  const unfinished = (report ? [] : sections.slice(-1)).map(({ file }): Fault => {
    const message = "Bun ended while this file was running, as it does when something calls process.exit.";
    return { file, kind: "crash", message };
  });
  return settleRun({ complete: !!report, tests, faults: [...unhandled, ...hooks, ...unfinished] }, ended, checkout);
}

/** Bun prints a file's name and a colon before it runs the file. */
function sectionsOf(stderr: string, fileOf: (path: string) => string | undefined): { file: string; text: string }[] {
  const sections: { file: string; text: string }[] = [];
  for (const line of stderr.split("\n")) {
    const file = line.endsWith(":") ? fileOf(line.slice(0, -1)) : undefined;
    const current = sections.at(-1);
    if (file !== undefined) sections.push({ file, text: "" });
    else if (current) current.text += `${line}\n`;
  }
  return sections;
}

/** The parser's errors have their place indented by four, and a stack's frames by six. */
const isUnsound = (message: string, file: string): boolean =>
  /^error: \.only is disabled/im.test(message) ||
  [...message.matchAll(/^error: .*\n {4}at (.+):\d+:\d+$/gm)].some(([, path]) => path === file);
