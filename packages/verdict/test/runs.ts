import type { Fault, TestCase, TestRun } from "@brunchkit/toolchain-profiles/internal";
import { type Problem, testLabel } from "../src/results/problem.js";

const withStatus =
  (status: TestCase["status"]) =>
  (file: string, name: string): TestCase => ({ file, name, status });

export const passed = withStatus("passed");
export const failed = withStatus("failed");
export const skipped = withStatus("skipped");

export const fault = (file: string, kind: Fault["kind"], message = "boom"): Fault => ({ file, kind, message });

/** A complete run, with the exit code that an honest runner would give it. */
export function runOf(...items: (TestCase | Fault)[]): TestRun {
  const tests = items.filter((item) => "status" in item);
  const faults = items.filter((item) => "kind" in item);
  const exitedClean = faults.length === 0 && tests.every(({ status }) => status !== "failed");
  return { complete: true, exitedClean, tests, faults };
}

export const briefly = (problems: readonly Problem[]): string[] =>
  problems.map((problem) => `${problem.kind}: ${testLabel(problem)}`);
