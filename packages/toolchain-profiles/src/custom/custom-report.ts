import type { Place, RunnerOutput } from "../profile.js";
import { join } from "../repo-path.js";
import { type JunitCase, readJunit } from "../reports/junit-report.js";
import { inCheckout, tidy } from "../reports/message.js";
import { settleRun } from "../reports/settle-run.js";
import type { Fault, TestCase, TestRun } from "../test-run.js";

/** What one invocation was asked for. `files` is empty for the whole suite. */
export interface CustomRun {
  readonly place: Place;
  /** Every test file of the project. */
  readonly known: readonly string[];
  readonly files: readonly string[];
  readonly oneByOne: boolean;
}

/** A shell's exit codes for a program that it could not run. */
const NOT_STARTED = [126, 127];

/** Reads the JUnit report of a runner that nothing else is known about. A test that cannot be placed is never a pass. */
export function readCustomReport(ended: RunnerOutput, run: CustomRun): TestRun {
  const {
    known,
    place: { checkout },
  } = run;
  const cases = readJunit(ended.report);
  const failed = Boolean(ended.exitCode) && !NOT_STARTED.includes(ended.exitCode ?? 0);
  if (!cases?.length && failed && run.files.length > 0) {
    // Many runners write no report when a test file does not load or compile.
    const message = tidy(`${ended.stderr}\n${ended.stdout}`, checkout);
    const faults = run.files.map((file): Fault => ({ file, kind: "load", message }));
    return settleRun({ complete: true, tests: [], faults }, ended, checkout);
  }
  const [tests, faults]: [TestCase[], Fault[]] = [[], []];
  for (const each of cases ?? []) {
    const file = run.oneByOne ? run.files[0] : fileOf(each, run);
    const name = tidy([...new Set([each.classname, each.name])].filter(Boolean).join(" › "), checkout);
    const message = tidy(each.message, checkout);
    if (file === undefined) {
      const remedy = "Put {file} in custom.run, so that each file is run by itself.";
      const fault: Fault = {
        file: known[0] ?? "",
        kind: "crash",
        message: `The report does not say which of custom.tests holds "${name}". ${remedy}`,
      };
      return settleRun({ complete: false, tests: [], faults: [fault] }, ended, checkout);
    }
    // A case that is named for its file stands in for one that was empty, exited or did not load.
    const standsIn = each.name === "" || pathOf(each.name, run.place) === file;
    if (!standsIn) tests.push({ file, name, status: each.status, ...(message && { message }) });
    else if (each.status === "failed") faults.push({ file, kind: "load", message });
  }
  return settleRun({ complete: cases !== undefined, tests, faults }, ended, checkout);
}

const pathOf = (text: string, { checkout, root }: Place): string => inCheckout(text, checkout) ?? join(root, text);

/** By a path in the case or its suites, or else by a class name such as `tests.unit.DatesTest.Inner`. */
function fileOf({ file, classname, suites }: JunitCase, { place, known }: CustomRun): string | undefined {
  const named = [file, classname, ...suites].map((text) => pathOf(text, place)).find((path) => known.includes(path));
  if (named !== undefined) return named;
  for (const parts = classname.split(/[.$\\/]|::/); parts.length > 0; parts.pop()) {
    const [match, another] = known.filter((path) => `/${path.replace(/\.\w+$/, "")}`.endsWith(`/${parts.join("/")}`));
    if (match !== undefined) return another === undefined ? match : undefined;
  }
  return undefined;
}
