import type { RunnerOutput } from "../profile.js";
import type { Fault, TestCase, TestRun } from "../test-run.js";
import { tidy } from "./message.js";

/** What a reader found in a report. */
export interface Findings {
  readonly complete: boolean;
  readonly tests: readonly TestCase[];
  readonly faults: readonly Fault[];
}

/** Makes a run of a reader's findings: names become unique, and a bad end that nothing explains becomes a fault. */
export function settleRun(found: Findings, ended: RunnerOutput, checkout: string): TestRun {
  const complete = found.complete && ended.exitCode !== null;
  const exitedClean = ended.exitCode === 0;
  const explained = found.faults.length > 0 || found.tests.some((test) => test.status === "failed");
  const faults = [...found.faults];
  if (!complete || (!exitedClean && !explained)) {
    const how = ended.exitCode === null ? "was stopped" : `exited with ${ended.exitCode}`;
    const what = complete ? "though no test failed" : "without a complete report";
    const output = ended.stderr.trim() || ended.stdout.slice(-2000);
    faults.push({ file: "", kind: "crash", message: tidy(`The runner ${how} ${what}.\n${output}`, checkout) });
  }
  const tests = found.tests.map((test) => ({ ...test, name: withoutChance(test.name, checkout) }));
  return { complete, exitedClean, tests: withUniqueNames(tests), faults };
}

/** What may be the present time, as a test's name prints it: in ISO form, in milliseconds, or as a `Date`. */
const NOW =
  /20(2[6-9]|[3-9]\d)-\d\d-\d\d[T ]\d\d:\d\d:\d\d\.\d{3,9}Z?|\b(1[7-9]|2\d)\d{11}\b|\w{3} \w{3} \d\d 20(2[6-9]|[3-9]\d) \d\d:\d\d:\d\d(?= GMT)/g;

/** A name that differed from run to run would look like a test that had been dropped. */
const withoutChance = (name: string, checkout: string): string =>
  name.replaceAll(`${checkout}/`, "").replace(NOW, "<time>");

function withUniqueNames(tests: readonly TestCase[]): TestCase[] {
  const taken = new Set<string>();
  const counts = new Map<string, number>();
  return tests.map((test) => {
    const key = `${test.file}\0${test.name}`;
    let count = counts.get(key) ?? 0;
    let suffix: string;
    do suffix = ++count === 1 ? "" : ` #${count}`;
    while (taken.has(key + suffix));
    counts.set(key, count);
    taken.add(key + suffix);
    return { ...test, name: test.name + suffix };
  });
}
