import { grouped } from "@brunchkit/documents/internal/grouped";
import { tidy } from "../../reports/message.js";
import type { Fault, TestCase } from "../../test-run.js";
import type { Attempt, Result } from "./round.js";

/** One package's part in a run. */
export interface PackageRun {
  readonly attempts: readonly Attempt[];
  /** Each test file that Go takes in, to the tests that it declares. */
  readonly declared: ReadonlyMap<string, readonly string[]>;
  /** Those of the files to report on. */
  readonly wanted: readonly string[];
  /** The file that is blamed for a failure when the package has no test to blame. */
  readonly standIn: string | undefined;
}

/** Gives each result to the file that declares the test, and accounts for each declared test that has none. */
export function packageResults(run: PackageRun, checkout: string): { tests: TestCase[]; faults: Fault[] } {
  const { attempts, declared, wanted, standIn } = run;
  const withTests = wanted.filter((file) => (declared.get(file) ?? []).length > 0);
  const last = attempts.at(-1);
  const fault = (file: string, kind: Fault["kind"], text: string): Fault => ({
    file,
    kind,
    message: tidy(text, checkout),
  });
  const ofAll = (kind: Fault["kind"], text: string): Fault[] =>
    (withTests.length > 0 || standIn === undefined ? withTests : [standIn]).map((file) => fault(file, kind, text));
  if (!last) return { tests: [], faults: [] };
  if (last.end === "unbuilt") return { tests: [], faults: ofAll("load", last.output) };

  const everyResult = attempts.flatMap(({ results }) => results);
  const byTest = grouped(everyResult.map((result) => [result.test.replace(/\/.*/s, ""), result]));
  // A package and its external test package may each declare a name. Go's report does not tell the two apart.
  const copies = new Map<string, number>();
  for (const name of [...declared.values()].flat()) copies.set(name, (copies.get(name) ?? 0) + 1);
  const hasRun = (name: string): boolean =>
    (byTest.get(name) ?? []).filter(({ test }) => test === name).length >= (copies.get(name) ?? 1);

  const tests: TestCase[] = [];
  const faults: Fault[] = [];
  for (const file of withTests) {
    const names = declared.get(file) ?? [];
    const absent = names.filter((name) => !hasRun(name));
    tests.push(...names.filter(hasRun).flatMap((name) => casesOf(file, byTest.get(name) ?? [], checkout)));
    if (last.end === "closed") tests.push(...absent.map((name): TestCase => ({ file, name, status: "skipped" })));
    else if (absent.length > 0)
      faults.push(fault(file, "crash", `The test binary ended before ${absent.join(", ")} ran.\n${last.output}`));
  }
  const unexplained = attempts.find(
    ({ end, failed, results }) => end !== "unbuilt" && failed && !results.some(({ status }) => status === "failed"),
  );
  if (!unexplained || faults.length > 0) return { tests, faults };
  return { tests, faults: ofAll("crash", `The package failed outside any test.\n${unexplained.output}`) };
}

const SEVERITY = { passed: 0, skipped: 1, failed: 2 };

/** A test and its subtests. Of two results under one name the worse counts, so a printed one cannot mend a real one. */
function casesOf(file: string, results: readonly Result[], checkout: string): TestCase[] {
  const worst = new Map<string, Result>();
  for (const result of results) {
    if (SEVERITY[result.status] >= SEVERITY[worst.get(result.test)?.status ?? "passed"]) worst.set(result.test, result);
  }
  return [...worst.values()].map(({ test, status, output }) => {
    // A subtest may be named after a file. Go writes its spaces as underscores.
    const name = test.replaceAll(`${checkout.replaceAll(" ", "_")}/`, "").replaceAll("/", " › ");
    return status === "failed" ? { file, name, status, message: tidy(output, checkout) } : { file, name, status };
  });
}
