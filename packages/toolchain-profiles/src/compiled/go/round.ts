import { type JsonObject, parseObject, textOf } from "../../parsed-data.js";
import type { TestCase } from "../../test-run.js";

/** What one `go test -json` said. */
export interface Round {
  /** By import path. */
  readonly packages: ReadonlyMap<string, Attempt>;
  /** The compiler's words, one text for each package that it had any about. */
  readonly complaints: readonly string[];
}

/** How one package fared in one round. */
export interface Attempt {
  /**
   * `closed`: the test binary gave its own verdict. `died`: it gave none, whatever its exit code; so it is, too, where
   * there are no test files. `cut`: the go command never got to the package's end.
   */
  readonly end: "closed" | "died" | "unbuilt" | "cut";
  readonly failed: boolean;
  /** A test that ran twice is here twice. */
  readonly results: readonly Result[];
  /** What was printed outside any test, or why the package did not build. */
  readonly output: string;
}

/** How a test or a subtest ended, under Go's name for it. */
export interface Result {
  readonly test: string;
  readonly status: TestCase["status"];
  readonly output: string;
}

const STATUSES = new Map<unknown, TestCase["status"]>([
  ["pass", "passed"],
  ["fail", "failed"],
  ["skip", "skipped"],
]);

const UNBUILT = /^FAIL\t(\S+) \[(?:build|setup) failed\]/;

/** Reads the events of one `go test -json`, and the plain lines that older releases put among them. */
export function readRound(text: string): Round {
  const byPackage = new Map<string, JsonObject[]>();
  const builds = new Map<string, string>();
  for (const line of text.split("\n").filter(Boolean)) {
    const event = parseObject(line) ?? asEvent(line);
    const build = textOf(event.ImportPath);
    const name = textOf(event.Package);
    if (name === "") builds.set(build, (builds.get(build) ?? "") + textOf(event.Output));
    else if (byPackage.has(name)) byPackage.get(name)?.push(event);
    else byPackage.set(name, [event]);
  }
  const all = [...builds.values()].join("");
  const packages = [...byPackage].map(([name, events]): [string, Attempt] => {
    const attempt = readAttempt(events);
    const cause = events.findLast((event) => event.FailedBuild !== undefined)?.FailedBuild;
    const why = (typeof cause === "string" && builds.get(cause)) || all;
    return [name, attempt.end === "unbuilt" ? { ...attempt, output: why } : attempt];
  });
  const complaints = all.split(/^(?=# )/m);
  // Go 1.21 has no event for a package without tests that does not build.
  const silent = complaints.flatMap((output): [string, Attempt][] => {
    const name = /^# (\S+)\n.*\.go:\d+/.exec(output)?.[1];
    return name === undefined ? [] : [[name, { end: "unbuilt", failed: true, results: [], output }]];
  });
  return { packages: new Map([...silent, ...packages]), complaints };
}

const asEvent = (line: string): JsonObject => ({ Package: UNBUILT.exec(line)?.[1], Output: `${line}\n` });

function readAttempt(events: readonly JsonObject[]): Attempt {
  const outputs = new Map<string, string>();
  const results: Result[] = [];
  for (const event of events) {
    const test = textOf(event.Test);
    const status = STATUSES.get(event.Action);
    const output = (outputs.get(test) ?? "") + textOf(event.Output).replace(/^\s*(=== [A-Z]+ |--- [A-Z]+: ).*\n/, "");
    outputs.set(test, output);
    if (test !== "" && status) results.push({ test, status, output });
  }
  const own = events.filter((event) => event.Test === undefined);
  const said = own.map((event) => textOf(event.Output));
  // When the binary exits with 0 in the middle of a test, Go gives the package's "pass" to that test.
  const misplaced = /(ok {2}|FAIL)\t\S+\t[\d.]+s\n$/.test(textOf(events.at(-2)?.Output)) ? events.slice(-1) : [];
  const verdict = [...own, ...misplaced].findLast((event) => STATUSES.has(event.Action))?.Action;
  const output = (outputs.get("") ?? "").replace(/^(ok {2}|FAIL)\t.*\n/gm, "");
  const attempt = { failed: verdict === "fail", results, output };
  if (said.some((line) => UNBUILT.test(line))) return { ...attempt, end: "unbuilt", failed: true };
  if (verdict === undefined) return { ...attempt, end: "cut" };
  if (said.some((line) => /^(PASS|FAIL)\n$/.test(line))) return { ...attempt, end: "closed" };

  // The test that was last heard of takes the blame, as it is the one that the script leaves out of the next round.
  const latest = textOf(events.findLast((event) => event.Test !== undefined)?.Test);
  const test = latest.replace(/\/.*/s, "");
  if (test === "") return { ...attempt, end: "died" };
  const words = [...new Set([test, latest])].map((each) => outputs.get(each) ?? "").join("");
  const last: Result = { test, status: "failed", output: `The test binary ended here.\n${words}${output}` };
  return { ...attempt, end: "died", results: [...results.filter((each) => each.test !== test), last] };
}
