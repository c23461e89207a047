import type { RunnerOutput } from "../profile.js";
import type { TestCase, TestRun } from "../test-run.js";
import { tidy } from "./message.js";
import { withoutPathOrTime } from "./stable-names.js";

/** What a reader found in a report. */
export type Findings = Omit<TestRun, "exitedClean">;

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
  const tests = found.tests.map((test) => ({ ...test, name: withoutPathOrTime(test.name, checkout) }));
  return { complete, exitedClean, tests: withUniqueNames(tests), faults };
}

function withUniqueNames(tests: readonly TestCase[]): TestCase[] {
  const taken = new Set<string>();
  const counts = new Map<string, number>();
  return tests.map((test) => {
    const key = `${test.file}\0${test.name}`;
    let count = counts.get(key) ?? 0;
    let suffix: string;
    do {
      count += 1;
      suffix = count === 1 ? "" : ` #${count}`;
    } while (taken.has(key + suffix));
    counts.set(key, count);
    taken.add(key + suffix);
    return { ...test, name: test.name + suffix };
  });
}
